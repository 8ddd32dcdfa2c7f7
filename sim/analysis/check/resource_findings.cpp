#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"
#include "sim/analysis/check/rules.h"

namespace fairway {
namespace {

constexpr std::string_view kCalculatorKey = "yarn.scheduler.capacity.resource-calculator";

/// The names in a value such as "[memory=8Gi,vcores=4]".
std::vector<std::string_view> resources_named(std::string_view value) {
  std::vector<std::string_view> names;
  for (auto equals = value.find('='); equals != std::string_view::npos; equals = value.find('=')) {
    const std::string_view before = value.substr(0, equals);
    names.push_back(java::trim(before.substr(before.find_last_of("[,") + 1)));
    value.remove_prefix(equals + 1);
  }
  return names;
}

void report_undeclared(const std::string& key, const Property& property, std::string_view name, Findings& findings) {
  const std::string fix = name.find("gpu") != std::string_view::npos && name != ResourceTypes::kGpuName
                              ? fmt::format("YARN calls GPUs {}; use that name, and list it in yarn.resource-types",
                                            ResourceTypes::kGpuName)
                              : "list it in yarn.resource-types, or also give the resource-types.xml that does";
  findings.push_back(
      {FindingKind::kIgnoredResource,
       key,
       {property.origin, fmt::format("{} is no declared resource, so its amount in {} is ignored", name, key), fix}});
}

}  // namespace

void find_ignored_resources(const CheckedConfig& checked, Findings& findings) {
  std::set<std::string_view> undeclared;
  std::string evidence;  // That somebody counts on vcores.
  for (const auto& [key, property] : checked.config.properties().entries()) {
    const std::optional<KnownKey> known = look_up_key(key);
    if (!known || !known->info->is_of_queue() || !known->info->name.ends_with("capacity")) continue;
    for (const std::string_view name : resources_named(property.value)) {
      if (name == "vcores") evidence = fmt::format("the vcores in {} limit nothing", key);
      if (name == "vcores" || name == "memory" || name == "memory-mb" || checked.report.types.find(name)) continue;
      if (undeclared.insert(name).second) report_undeclared(key, property, name, findings);
    }
  }
  if (checked.report.counts_every_resource) return;

  const auto& sizes = checked.workload.task_sizes;
  const auto largest = std::ranges::max_element(sizes, {}, &Resources::vcores);
  if (largest != sizes.end() && largest->vcores() > checked.report.types.scale(kVcores)) {
    evidence = fmt::format("tasks that ask for {} are booked with 1, and nodes can be overloaded",
                           checked.report.types.describe(kVcores, largest->vcores()));
  }
  if (evidence.empty()) return;
  findings.push_back(
      {FindingKind::kIgnoredResource,
       std::string{kCalculatorKey},
       {checked.config.origin(kCalculatorKey), "the calculator counts memory alone, so " + evidence,
        fmt::format("set {} to org.apache.hadoop.yarn.util.resource.DominantResourceCalculator", kCalculatorKey)}});
}

}  // namespace fairway
