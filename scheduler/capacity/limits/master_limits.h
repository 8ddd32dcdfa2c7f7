#pragma once

// Admission of a leaf's apps, as far as the share of the leaf that masters may take allows.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Of the leaf's guarantee, or of the limit that a walk last saw if that covers the guarantee.
/// AbstractLeafQueue.calculateAndGetAMResourceLimitPerPartition
Amounts master_limit(const State& state, const Queue& queue, PartitionId partition);
/// AbstractLeafQueue.getUserAMResourceLimitPerPartition
Amounts user_master_limit(const State& state, const Queue& queue, PartitionId partition, const User& user);

/// The app is within `max-parallel-apps`, and now waits for room for its master.
/// AbstractLeafQueue.addApplicationAttempt
void join_leaf(State& state, AppState& app);
/// AbstractLeafQueue.removeApplicationAttempt
void leave_leaf(State& state, AppState& app);

/// Hadoop does this only when an attempt joins or leaves the leaf or the cluster changes, and never in a walk.
/// AbstractLeafQueue.activateApplications
void admit_waiting_apps(State& state, Queue& queue);

}  // namespace fairway::capacity
