#pragma once

#include "scheduler/config/properties/properties.h"
#include "scheduler/config/releases/release.h"

namespace fairway {

inline constexpr std::string_view kMultiNodeKey = "yarn.scheduler.capacity.multi-node-placement-enabled";
inline constexpr std::string_view kAsyncKey = "yarn.scheduler.capacity.schedule-asynchronously.enable";

/// The mode in which a cluster with this config schedules: by its properties, or else by the release's default.
Scheduling configured_scheduling(const Properties& properties, const Release& release);

}  // namespace fairway
