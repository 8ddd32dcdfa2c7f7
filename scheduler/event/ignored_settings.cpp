#include "scheduler/event/ignored_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace fairway {
namespace {

/// Parts of the names of the properties that set Hadoop's own limits, orders and roundings.
constexpr auto kHadoopsOwn = std::to_array<std::string_view>(
    {"-allocation", "user-limit", "user-settings", "am-resource-percent", "max-parallel-apps", "maximum-applications",
     "global-queue-max-application", "locality", "per-node-heartbeat", "reservations-continue", "lazy-preemption",
     "ordering-policy", "auto-removal", "queue-expiration-time", "queue-management", "scheduling-interval",
     "skip-allocate", "scheduler.monitor", "disable_preemption"});

/// The scenario reader raises the largest allocation by itself, and gives that no line.
bool is_default(const PropertyInfo& info, const Property& property) {
  const bool is_implied = property.origin.line == 0 && !property.origin.file.starts_with("--");
  return property.value == info.default_value || (is_implied && info.name.starts_with("scheduler.maximum-allocation"));
}

}  // namespace

bool shapes_weighted_queues(const PropertyInfo& info) {
  return info.modelling == Modelling::kModelled && info.scope != PropertyScope::kPreemption &&
         info.name != "priority" &&
         std::ranges::none_of(kHadoopsOwn, [&](auto part) { return info.name.find(part) != std::string_view::npos; });
}

void warn_of_ignored_settings(const PolicyDescription& policy, const Properties& properties, const Properties& before,
                              const Warn& warn) {
  std::map<std::string_view, std::vector<const Properties::Entries::value_type*>> by_name;
  for (const auto& entry : properties.entries()) {
    const std::optional<KnownKey> key = look_up_key(entry.first, policy.own_settings);
    if (!key || key->info->modelling != Modelling::kModelled || policy.heeds(*key->info)) continue;
    const Property* old = before.find(entry.first);
    if (is_default(*key->info, entry.second) || (old != nullptr && old->value == entry.second.value)) continue;
    by_name[key->info->name].push_back(&entry);
  }
  for (const auto& [name, entries] : by_name) {
    const std::string others = entries.size() > 1 ? fmt::format(" and {} more like it", entries.size() - 1) : "";
    warn(
        {entries[0]->second.origin, fmt::format("the {} policy ignores {}{}", policy.name, entries[0]->first, others)});
  }
}

}  // namespace fairway
