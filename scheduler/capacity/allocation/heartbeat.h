#pragma once

#include "scheduler/capacity/skipping/walk_trace.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The heartbeat that the clock stands at: frees the node's due containers, then retries its reservation or offers it
/// round. Returns whether it made a walk, the last of which is in `trace`.
bool heartbeat(State& state, NodeId node, WalkTrace& trace);

}  // namespace fairway::capacity
