#pragma once

#include <cstdint>
#include <vector>

#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

/// The chain of apps, linked by `after`, that took longest from its first submission to its last end. Each app in it
/// follows the one of its predecessors that ended last. Empty if no app with predecessors was submitted.
std::vector<std::uint32_t> critical_path(const Workload& workload, const Metrics& metrics);

}  // namespace fairway
