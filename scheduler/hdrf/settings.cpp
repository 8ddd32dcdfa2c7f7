#include "scheduler/hdrf/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway {
namespace {

/// Parts of the names of the properties that set limits, orders and roundings which `hdrf` does not have.
constexpr auto kIgnored = std::to_array<std::string_view>(
    {"-allocation", "user-limit", "user-settings", "am-resource-percent", "max-parallel-apps", "maximum-applications",
     "global-queue-max-application", "locality", "per-node-heartbeat", "reservations-continue", "lazy-preemption",
     "ordering-policy", "auto-removal", "queue-expiration-time", "queue-management",
     "schedule-asynchronously.scheduling", "skip-allocate"});
constexpr auto kHonouredOfPreemption = std::to_array<std::string_view>(
    {"observe_only", "monitoring_interval", "max_wait_before_kill", "max_ignored_over_capacity",
     "total_preemption_per_round", "natural_termination_factor", "intra-queue-preemption.enabled"});

bool is_ignored(const PropertyInfo& info) { return info.modelling == Modelling::kModelled && !hdrf_reads(info); }

/// The scenario reader raises the largest allocation by itself, and gives that no line.
bool is_default(const PropertyInfo& info, const Property& property) {
  const bool is_implied = property.origin.line == 0 && !property.origin.file.starts_with("--");
  return property.value == info.default_value || (is_implied && info.name.starts_with("scheduler.maximum-allocation"));
}

}  // namespace

bool hdrf_reads(const PropertyInfo& info) {
  if (info.modelling != Modelling::kModelled) return false;
  if (info.scope == PropertyScope::kPreemption) return std::ranges::count(kHonouredOfPreemption, info.name) > 0;
  return info.name != "priority" &&
         std::ranges::none_of(kIgnored, [&](auto part) { return info.name.find(part) != std::string_view::npos; });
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

void warn_of_ignored_settings(const Properties& properties, const Properties& before, const Warn& warn) {
  std::map<std::string_view, std::vector<const Properties::Entries::value_type*>> by_name;
  for (const auto& entry : properties.entries()) {
    const std::optional<KnownKey> key = look_up_key(entry.first);
    if (!key || !is_ignored(*key->info) || is_default(*key->info, entry.second)) continue;
    const Property* old = before.find(entry.first);
    if (old == nullptr || old->value != entry.second.value) by_name[key->info->name].push_back(&entry);
  }
  for (const auto& [name, entries] : by_name) {
    const std::string others = entries.size() > 1 ? fmt::format(" and {} more like it", entries.size() - 1) : "";
    warn({entries[0]->second.origin, fmt::format("the hdrf policy ignores {}{}", entries[0]->first, others)});
  }
}

}  // namespace fairway
