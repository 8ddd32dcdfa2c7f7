#pragma once

#include <iosfwd>

#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

/// Lines for the summary's heading: deadlocks, wasted GPU time and missed deadlines, where there are any.
void print_app_findings(std::ostream& out, const Workload& workload, const Metrics& metrics);
void print_critical_path(std::ostream& out, const Workload& workload, const Metrics& metrics);

}  // namespace fairway
