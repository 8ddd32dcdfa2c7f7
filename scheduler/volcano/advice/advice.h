#pragma once

#include <vector>

#include "scheduler/cluster/remedy.h"

namespace fairway::volcano {

/// Volcano's settings that might lift the cause.
std::vector<Remedy> remedies_for(const BlockedApp& blocked);

std::vector<Pitfall> pitfalls_in(const ConfigView& config, const ResourceTypes& types);

}  // namespace fairway::volcano
