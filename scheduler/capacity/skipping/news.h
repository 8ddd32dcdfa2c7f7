#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/capacity/skipping/walk_trace.h"

namespace fairway::capacity {

class CounterLog;

/// What skipping has heard from the operations in state/. The rules neither read nor write it.
struct News {
  bool skips = true;  ///< False for the literal engine.
  /// Rises with whatever could make a walk or a monitor round come out differently.
  std::int64_t changes = 0;
  std::vector<NodeId> changed_nodes;  ///< Their room or reservation changed. Each step of the policy empties it.

  WalkTrace scratch;
  WalkTrace* trace = &scratch;  ///< Where the walk under way is traced.
  CounterLog* log = nullptr;    ///< Set during a round of multi-node placement.
};

}  // namespace fairway::capacity
