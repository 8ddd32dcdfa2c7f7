#include "sim/scenario/unmodelled.h"

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway {

void warn_of_unmodelled(const Scenario& scenario, const Warn& warn) {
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
