#pragma once

#include <compare>

#include "scheduler/base/ids.h"
#include "scheduler/base/time.h"

namespace fairway::capacity {

/// A place in the sequence of all heartbeats. `{time, 0}` is also the moment before any node's in that millisecond.
struct Moment {
  Millis time = 0;
  NodeId node = 0;

  [[nodiscard]] Moment just_after() const { return {time, node + 1}; }
  friend auto operator<=>(const Moment&, const Moment&) = default;
};

inline constexpr Moment kNever{kForever, 0};

}  // namespace fairway::capacity
