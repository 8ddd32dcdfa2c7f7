#pragma once

// How an app would run with the cluster to itself.

#include <array>

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

using ResourceTime = std::array<double, kMaxResourceTypes>;

/// From its start to its end.
Millis unhindered_time(const AppSpec& app);
/// Each resource that it holds, times the milliseconds.
ResourceTime resource_time(const AppSpec& app);
/// Leaves what remains of the app `elapsed` into a run that took `total`.
void keep_remainder(AppSpec& app, Millis elapsed, Millis total);

/// Moves time 0 to `from`. An app that ran then, by its record or else had it run alone, is `running` with what it had
/// left. False if it was over by then.
bool start_from(Millis from, AppSpec& app);

}  // namespace fairway
