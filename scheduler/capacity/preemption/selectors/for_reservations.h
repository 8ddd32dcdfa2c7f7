#pragma once

#include "scheduler/capacity/preemption/round.h"

namespace fairway::capacity::preemption {

/// Clears reserved nodes of enough containers for the reservation, taking only from leaves that owe at least as much.
/// The nodes that cost least go first.
/// ReservedContainerCandidatesSelector.selectCandidates
void select_for_reservations(Round& round);

}  // namespace fairway::capacity::preemption
