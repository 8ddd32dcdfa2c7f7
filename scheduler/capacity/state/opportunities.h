#pragma once

// The counters of an ask, which an offer moves even when it gives the ask nothing.

#include <cstdint>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// What an ask may do with a node, whichever node it is.
struct Terms {
  bool may_start = false;
  bool may_reserve = false;
  NodeId unreserves = kNoId;
};

/// Returns the missed opportunities, with this one. SchedulerApplicationAttempt.addSchedulingOpportunity
std::int64_t count_opportunity(State& state, AskState& ask);

/// The node that was just counted gives the ask nothing. A strict ask takes the opportunity back.
void pass_up(State& state, AskState& ask, const Terms& terms);

/// Whether the ask has now let as many offers pass as there are nodes, and so may borrow a shared label.
/// SchedulerApplicationAttempt.addMissedNonPartitionedRequestSchedulingOpportunity
bool count_default_opportunity(State& state, AskState& ask, Mode mode);

/// A walk proposes a container or a reservation for the ask. RegularContainerAllocator.doAllocation
void reset_opportunities(State& state, AskState& ask, bool of_places, bool of_default_partition);

/// `is_renewed` if the node still suits the ask. SchedulerApplicationAttempt.addReReservation
void count_failed_retry(State& state, AskState& ask, bool is_renewed);

/// Whether the ask's failed retries have earned it another reservation.
bool has_starved(const State& state, AskState& ask);

}  // namespace fairway::capacity
