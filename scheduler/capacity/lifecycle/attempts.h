#pragma once

// An accepted app's attempts: one for each master that it has.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// CapacityScheduler.addApplicationAttempt
void start_attempt(State& state, AppState& app);
/// CapacityScheduler.doneApplicationAttempt
void end_attempt(State& state, AppState& app, bool keep_tasks);

}  // namespace fairway::capacity
