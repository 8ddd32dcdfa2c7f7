#include "scheduler/capacity/queue_monitors.h"

#include "scheduler/capacity/preemption/preemption_monitor.h"
#include "scheduler/config/property_reader.h"

namespace fairway::capacity {

std::vector<std::string> monitor_names(const State& state) {
  const PropertyReader properties{*state.tree.context().properties, "yarn.resourcemanager.scheduler.monitor."};
  if (!properties.boolean("enable", false)) return {};
  const std::vector<std::string> names = properties.list("policies");
  return names.empty() ? std::vector{std::string{kPreemptionMonitorName}} : names;
}

std::unique_ptr<Monitor> make_queue_monitor(State& state, const std::string& name) {
  state.warn({{}, "the monitor " + name + " is not modelled"});
  return nullptr;
}

}  // namespace fairway::capacity
