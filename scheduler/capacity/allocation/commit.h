#pragma once

// Turning a reservation or a walk's proposal into a container.

#include "scheduler/capacity/allocation/offer.h"

namespace fairway::capacity {

/// Fulfilling a reservation checks no limit. CapacityScheduler.allocateFromReservedContainer
void retry_reservation(State& state, NodeId node);

/// False if the proposal is refused. CapacityScheduler.tryCommit
bool commit(State& state, const Proposal& proposal);

}  // namespace fairway::capacity
