#pragma once

#include <cstdint>

#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// Fills the counts and distributions of the cluster, each queue and each user from `metrics.apps`.
void sum_up_apps(Metrics& metrics);

/// One app in the shape of a group, whenever it was submitted. It has no name.
GroupMetrics group_of_one(const Metrics& metrics, std::uint32_t app);

}  // namespace fairway
