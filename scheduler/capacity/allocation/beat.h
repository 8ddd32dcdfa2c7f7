#pragma once

#include <compare>

#include "scheduler/base/ids.h"
#include "scheduler/base/time.h"

namespace fairway::capacity {

/// A place in the sequence of all heartbeats. `{time, 0}` is also the moment before any node's in that millisecond.
struct Beat {
  Millis time = 0;
  NodeId node = 0;

  [[nodiscard]] Beat just_after() const { return {time, node + 1}; }
  friend auto operator<=>(const Beat&, const Beat&) = default;
};

inline constexpr Beat kNeverBeat{kForever, 0};

}  // namespace fairway::capacity
