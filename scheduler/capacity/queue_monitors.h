#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scheduler/capacity/monitors.h"

namespace fairway::capacity {

/// The class names of the monitors that the live config turns on.
std::vector<std::string> monitor_names(const State& state);

/// A monitor other than preemption. Null, after a warning, for one that is not modelled.
std::unique_ptr<Monitor> make_queue_monitor(State& state, const std::string& name);

}  // namespace fairway::capacity
