#pragma once

#include <memory>
#include <string_view>

#include "scheduler/capacity/monitors/monitors.h"

namespace fairway::capacity {

inline constexpr std::string_view kPreemptionMonitorName =
    "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy";

/// Throws `InputError` for settings that Hadoop would refuse.
std::unique_ptr<Monitor> make_preemption_monitor(State& state);

}  // namespace fairway::capacity
