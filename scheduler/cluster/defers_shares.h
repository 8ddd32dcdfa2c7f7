#pragma once

#include <cstdint>

namespace fairway {

/// Whose published shares are read while a run goes on. Each includes those before it.
enum class SharesRead : std::uint8_t {
  kAtSubmission,  ///< Those of the queue that has just been given an app.
  kOfBusyQueues,  ///< Those of every queue with an app.
  kOfAllQueues,
};

/// What a policy offers if it can save work by letting published shares go out of date.
class DefersShares {
 public:
  virtual ~DefersShares() = default;
  /// Nobody will read any others before `publish_all_shares`.
  virtual void keep_current(SharesRead shares) = 0;
  virtual void publish_all_shares() = 0;
};

}  // namespace fairway
