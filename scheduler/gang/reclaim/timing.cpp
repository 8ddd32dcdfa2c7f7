#include "scheduler/gang/reclaim/timing.h"

#include <algorithm>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway {

std::optional<PreemptionTiming> read_preemption_timing(const Properties& properties) {
  const PropertyReader preemption{properties, prefix_of(PropertyScope::kPreemption)};
  if (!PropertyReader{properties}.boolean("yarn.resourcemanager.scheduler.monitor.enable", false) ||
      preemption.boolean("observe_only", false)) {
    return std::nullopt;
  }
  return PreemptionTiming{std::clamp<Millis>(preemption.int64("max_wait_before_kill", 15'000), 0, kForever),
                          std::clamp<Millis>(preemption.int64("monitoring_interval", 3'000), 1, kForever)};
}

}  // namespace fairway
