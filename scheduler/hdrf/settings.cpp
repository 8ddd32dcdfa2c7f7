#include "scheduler/hdrf/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/event/ignored_settings.h"

namespace fairway {
namespace {

constexpr auto kHonouredOfPreemption = std::to_array<std::string_view>(
    {"observe_only", "monitoring_interval", "max_wait_before_kill", "max_ignored_over_capacity",
     "total_preemption_per_round", "natural_termination_factor", "intra-queue-preemption.enabled"});

}  // namespace

bool hdrf_reads(const PropertyInfo& info) {
  if (info.modelling != Modelling::kModelled) return false;
  if (info.scope == PropertyScope::kPreemption) return std::ranges::count(kHonouredOfPreemption, info.name) > 0;
  return shapes_weighted_queues(info) || info.name.starts_with("resourcemanager.scheduler.monitor") ||
         info.name.ends_with("disable_preemption");
}

std::optional<PreemptionSettings> read_preemption_settings(const Properties& properties) {
  const std::optional<PreemptionTiming> timing = read_preemption_timing(properties);
  if (!timing) return std::nullopt;
  const PropertyReader preemption{properties, prefix_of(PropertyScope::kPreemption)};
  const auto fraction = [&](std::string_view name, double otherwise) {
    return std::max(0.0, preemption.float64(name, otherwise));
  };
  return PreemptionSettings{*timing, fraction("max_ignored_over_capacity", 0.1),
                            fraction("total_preemption_per_round", 0.1), fraction("natural_termination_factor", 0.2)};
}

}  // namespace fairway
