#pragma once

#include <algorithm>
#include <utility>

#include "scheduler/base/time.h"

namespace fairway {

/// When a master calls the scheduler. With an interval of 0 it does so whenever it has a reason.
class MasterHeartbeat {
 public:
  explicit MasterHeartbeat(Millis interval) : interval_{interval} {}

  void start_at(Millis first) { next_ = first; }
  /// The first call that it has yet to make, at or after `time`.
  [[nodiscard]] Millis first_from(Millis time) const {
    if (interval_ == 0 || time >= kForever) return time;
    return next_ + (std::max<Millis>(0, time - next_) + interval_ - 1) / interval_ * interval_;
  }
  /// Makes the call, if one is due now.
  bool take(Millis now) {
    if (first_from(now) != now) return false;
    next_ = now + interval_;
    return true;
  }

 private:
  Millis interval_;
  Millis next_ = 0;
};

/// A master lowers its ask one heartbeat after it has heard of a container, and its new count replaces the
/// scheduler's. What was granted between the two calls is thus asked for twice.
class CrossedAsks {
 public:
  /// False if the container is one too many. `asked` is the scheduler's count before it.
  bool grant(int asked) {
    if (asked <= surplus_) {
      --surplus_;
      return false;
    }
    ++unheard_;
    return true;
  }
  /// At a heartbeat: how many more than it needs the master asks for.
  int take_surplus() {
    surplus_ = std::exchange(has_heard_, unheard_ > 0) ? unheard_ : 0;
    unheard_ = 0;
    return surplus_;
  }
  /// Whether the next heartbeat will lower the ask.
  [[nodiscard]] bool has_heard() const { return has_heard_; }

 private:
  int unheard_ = 0;
  int surplus_ = 0;
  bool has_heard_ = false;
};

}  // namespace fairway
