#pragma once

#include "scheduler/capacity/preemption/shares/ideal_shares.h"

namespace fairway::capacity::preemption {

/// Chooses victims in the leaves that hold more than their ideal: first what they run on borrowed labels, then app by
/// app from the back of the leaf's order, reservations before containers, and masters last of all.
/// FifoCandidatesSelector.selectCandidates
void select_between_queues(Round& round, Aim aim);

}  // namespace fairway::capacity::preemption
