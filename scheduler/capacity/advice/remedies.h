#pragma once

#include <vector>

#include "scheduler/cluster/remedy.h"

namespace fairway::capacity {

/// The CapacityScheduler's settings that might lift the cause.
std::vector<Remedy> remedies_for(const BlockedApp& blocked);

}  // namespace fairway::capacity
