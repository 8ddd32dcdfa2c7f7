#pragma once

// `max-parallel-apps`, of queues and of users: apps beyond it are held before they even wait for admission.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

int max_parallel_apps_of(const State& state, const std::string& user);
/// The first queue from the app's leaf upwards that runs all it may, if any.
const Queue* first_queue_at_parallel_limit(const State& state, const AppState& app);

/// A new attempt joins its leaf, or is held. CSMaxRunningAppsEnforcer.checkRunnabilityWithUpdate
void enter_or_hold(State& state, AppState& app);
/// The attempt leaves its leaf, and the held apps that then may run join theirs.
/// CSMaxRunningAppsEnforcer.updateRunnabilityOnAppRemoval
void leave_and_release(State& state, AppState& app);
/// After the config changed. CSMaxRunningAppsEnforcer.updateRunnabilityOnReload
void release_held_apps(State& state);

}  // namespace fairway::capacity
