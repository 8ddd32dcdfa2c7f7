#pragma once

#include <cstdint>

namespace fairway {

/// Whose published shares are read. Each includes those before it.
enum class SharesRead : std::uint8_t {
  kOfAskingQueues,  ///< Those of every queue with an unmet ask.
  kOfBusyQueues,    ///< Those of every queue with an app.
  kOfAllQueues,
};

/// What a policy offers if it can save work by letting published shares go out of date. Those of a queue that has just
/// been given an app never are.
class DefersShares {
 public:
  virtual ~DefersShares() = default;
  /// From now on, these too are brought up to date before time passes.
  virtual void keep_current(SharesRead shares) = 0;
  /// Brings them up to date at once. Returns false if they were.
  virtual bool update_shares(SharesRead shares) = 0;
};

}  // namespace fairway
