#include "sim/scenario/unmodelled.h"

#include <fmt/format.h>
#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/releases/configured_scheduling.h"
#include "scheduler/config/releases/differences.h"
#include "scheduler/policies.h"

namespace fairway {

namespace {

void warn_of_scheduling_mode(const Scenario& scenario, const Warn& warn) {
  const Properties& properties = scenario.properties;
  const auto warn_of_mode = [&](const Properties& config, const Properties& changed) {
    const Scheduling configured = configured_scheduling(config, scenario.release);
    if (configured == scenario.scheduling) return;
    for (const std::string_view key : {kMultiNodeKey, kAsyncKey}) {
      const Property* asking = changed.find(key);
      const bool decides =
          key == kAsyncKey || configured == Scheduling::kMultiNode || scenario.scheduling == Scheduling::kMultiNode;
      if (asking == nullptr || !decides) continue;
      return warn(
          {asking->origin,
           fmt::format("{} asks for {} scheduling, but this run uses {}", key, name_of(configured),
                       name_of(scenario.scheduling)),
           fmt::format("Add 'scheduling: {0}' under 'scheduler:', or give --scheduling {0}.", name_of(configured))});
    }
  };
  warn_of_mode(properties, properties);
  for (const ScenarioEvent& event : scenario.events) {
    if (event.set.find(kMultiNodeKey) == nullptr && event.set.find(kAsyncKey) == nullptr) continue;
    Properties refreshed = properties;
    refreshed.override_with(event.set);
    warn_of_mode(refreshed, event.set);
  }
  if (scenario.scheduling != Scheduling::kMultiNode) return;
  if (scenario.release.has(Difference::kRetriesWithinWalk)) {
    warn({{scenario.file},
          fmt::format("how Hadoop {} retries reservations under multi-node placement is not modelled, so it may decide "
                      "otherwise",
                      scenario.release.name())});
  }
  for (const auto& [key, property] : properties.entries()) {
    if (!key.ends_with(".sorting-interval.ms") || java::trim(property.value) == "0") continue;
    warn({property.origin, key + " is not modelled: Fairway sorts the nodes afresh for every ask"});
  }
}

}  // namespace

void warn_of_unmodelled(const Scenario& scenario, const Warn& warn) {
  if (policy_named(scenario.policy).has_heartbeats) warn_of_scheduling_mode(scenario, warn);
  constexpr std::string_view kHeartbeatKey = "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms";
  const Property* heartbeat = scenario.properties.find(kHeartbeatKey);
  const bool heartbeat_agrees =
      heartbeat != nullptr && java::trim(heartbeat->value) == std::to_string(scenario.heartbeat_ms);
  warn_of_unmodelled(scenario.properties, [&](const Diagnostic& warning) {
    if (!heartbeat_agrees || !warning.cause.starts_with(kHeartbeatKey)) warn(warning);
  });
  for (const ScenarioEvent& event : scenario.events) warn_of_unmodelled(event.set, warn);
}

}  // namespace fairway
