#pragma once

// Simulated against recorded times. Both functions do nothing for a workload without a record.

#include <iosfwd>

#include "sim/report/render/section.h"
#include "sim/report/run/run_json.h"
#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

Section replay_section(const Workload& workload, const Metrics& metrics);
void add_replay_json(JsonMembers& members, const Workload& workload, const Metrics& metrics);

}  // namespace fairway
