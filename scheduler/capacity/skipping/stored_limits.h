#pragma once

#include "scheduler/capacity/allocation/walk.h"

namespace fairway::capacity {

/// Walks in two partitions may store different limits in one leaf, and the last one stands. So while two partitions
/// store limits, the last walk of each is made for real. A partition counts whether it is quiet or not, since the real
/// walks of one are followed by the skipped ones of another.
/// `has_examined` tells whether the last walk in a partition examined an app.
template <class HasExamined>
bool are_limits_contested(const State& state, HasExamined has_examined) {
  int storing = 0;
  for (PartitionId partition = 0; state.has_labels && partition < state.partition_count(); ++partition) {
    storing += has_examined(partition) && has_demand(state, partition) ? 1 : 0;
  }
  return storing > 1;
}

}  // namespace fairway::capacity
