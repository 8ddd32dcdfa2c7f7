#pragma once

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Finds the app's leaf and makes every check of a submission. An accepted app has its `AppState` afterwards.
/// CapacityScheduler.addApplication
Admission submit(State& state, AppId id);
/// After its last attempt. CapacityScheduler.doneApplication
void remove_app(State& state, AppId id);

}  // namespace fairway::capacity
