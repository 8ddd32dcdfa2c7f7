#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scheduler/capacity/monitors/monitors.h"

namespace fairway::capacity {

/// Throws `InputError` for a monitor that Hadoop does not have, or could not schedule.
void check_monitor_settings(const Properties& properties);

/// The class names of the monitors that the live config turns on. Throws as `check_monitor_settings` does.
std::vector<std::string> monitor_names(const State& state);

/// A monitor other than preemption. Null for one that changes no decision.
std::unique_ptr<Monitor> make_queue_monitor(State& state, const std::string& name);

}  // namespace fairway::capacity
