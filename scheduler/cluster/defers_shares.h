#pragma once

namespace fairway {

/// What a policy offers if it can save work by letting the published shares of idle queues go out of date.
class DefersShares {
 public:
  virtual ~DefersShares() = default;
  /// Nobody will read those shares before `publish_all_shares`.
  virtual void defer_shares() = 0;
  virtual void publish_all_shares() = 0;
};

}  // namespace fairway
