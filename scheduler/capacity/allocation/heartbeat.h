#pragma once

// The two occasions on which a single node is offered.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The heartbeat that the clock stands at. It frees the node's due containers and then, if it `assigns`, retries the
/// node's reservation or offers it round. CapacityScheduler.nodeUpdate
void heartbeat(State& state, NodeId node, bool assigns = true);

/// An asynchronous pass offers the node for one container. CapacityScheduler.schedule
void offer_in_pass(State& state, NodeId node);

}  // namespace fairway::capacity
