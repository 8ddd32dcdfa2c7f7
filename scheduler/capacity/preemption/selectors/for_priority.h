#pragma once

#include "scheduler/capacity/preemption/round.h"

namespace fairway::capacity::preemption {

/// Serves the old reservations of leaves that are under their guarantee, by choosing tasks of leaves of lower priority
/// on the same node, even of those within theirs. Where that is not enough, it may move the reservation, at once.
/// QueuePriorityContainerCandidateSelector.selectCandidates
void select_for_priority(Round& round);

}  // namespace fairway::capacity::preemption
