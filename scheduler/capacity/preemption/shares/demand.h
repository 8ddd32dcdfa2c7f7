#pragma once

// What each queue wants, and how much of its excess is open to preemption.

#include "scheduler/capacity/preemption/round.h"

namespace fairway::capacity::preemption {

/// Such an app's asks are no demand, since containers taken one by one would not start it. It reclaims room by itself.
inline bool is_waiting_gang(const State& state, const AppState& app) {
  return state.gangs != nullptr && state.gangs->is_waiting(app);
}

/// What Hadoop's measuring does to a leaf, whether or not the figures are needed: it enrols the user of every admitted
/// app and refreshes the user limit of every partition.
void refresh_users(State& state, Queue& queue);
/// Enrols the app's user, who may have been forgotten.
void recall_user(State& state, AppState& app);

/// Fills in the pending amounts and the excesses of the partition's claims.
/// AbstractLeafQueue.getTotalPendingResourcesConsideringUserLimit
void measure_demand(Round& round, PartitionId partition);

}  // namespace fairway::capacity::preemption
