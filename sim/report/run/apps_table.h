#pragma once

#include <iosfwd>

#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

/// Writes the apps table, in file order.
void write_apps_table(std::ostream& out, const Workload& workload, const Metrics& metrics);

}  // namespace fairway
