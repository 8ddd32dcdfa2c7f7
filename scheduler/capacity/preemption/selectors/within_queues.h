#pragma once

#include "scheduler/capacity/preemption/round.h"

namespace fairway::capacity::preemption {

/// In each underserved leaf, chooses tasks of apps beyond their share in favour of apps that lack theirs: those of
/// other users, or the same user's of higher priority. Masters are never chosen.
/// IntraQueueCandidatesSelector.selectCandidates
void select_within_queues(Round& round);

}  // namespace fairway::capacity::preemption
