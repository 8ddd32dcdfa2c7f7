#include "scheduler/config/properties/scheduler_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/resource_text.h"
#include "scheduler/config/releases/differences.h"

namespace fairway {
namespace {

constexpr std::string_view kMemoryCalculator = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator";
constexpr std::string_view kDominantCalculator = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";

struct BuiltInType {
  std::size_t type;
  std::string_view suffix;
  int minimum;
  int maximum;
};
constexpr std::array<BuiltInType, 2> kBuiltInTypes{{{kMemory, "mb", 1024, 8192}, {kVcores, "vcores", 1, 4}}};

Calculator read_calculator(const PropertyReader& capacity, const ResourceTypes& types, const Release& release) {
  const std::string name = capacity.trimmed("resource-calculator", kMemoryCalculator);
  if (name == kDominantCalculator)
    return {Calculator::Kind::kDominant, types, release.has(Difference::kUndefinedRatios)};
  if (name != kMemoryCalculator) {
    capacity.refuse("resource-calculator", "Hadoop has no such class",
                    fmt::format("use {} or {}", kDominantCalculator, kMemoryCalculator));
  }
  if (types.size() > kGpus) {
    capacity.refuse("resource-calculator",
                    fmt::format("Hadoop does not start with its memory-only calculator once there is a resource type "
                                "such as {}",
                                types.name(types.size() - 1)),
                    fmt::format("set it to {}", kDominantCalculator));
  }
  return {Calculator::Kind::kMemoryOnly, types};
}

void read_allocation_limits(const Properties& properties, const ResourceTypes& types, SchedulerConfig& config) {
  Resources minimum;
  Resources maximum;
  const PropertyReader scheduler{properties, "yarn.scheduler."};
  for (const BuiltInType& built_in : kBuiltInTypes) {
    const std::string minimum_name = fmt::format("minimum-allocation-{}", built_in.suffix);
    const std::string maximum_name = fmt::format("maximum-allocation-{}", built_in.suffix);
    const int least = scheduler.int32(minimum_name, built_in.minimum);
    const int most = scheduler.int32(maximum_name, built_in.maximum);
    if (least <= 0) scheduler.refuse(minimum_name, "it must be above 0");
    if (least > most) {
      scheduler.refuse(scheduler.has(minimum_name) ? minimum_name : maximum_name,
                       fmt::format("the minimum allocation ({}) cannot exceed the maximum ({})", least, most),
                       fmt::format("set {} to {} or more", scheduler.key(maximum_name), least));
    }
    minimum[built_in.type] = least;
    maximum[built_in.type] = most;
  }
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (!types.is_declared(type)) continue;
    const PropertyReader reader{properties, fmt::format("yarn.resource-types.{}.", types.name(type))};
    const auto limit = [&](std::string_view name, std::int64_t otherwise) {
      const std::int64_t amount = reader.int64(name, -1);
      if (amount < -1 || (amount == 0 && type == kMemory)) reader.refuse(name, "it must be above 0");
      return scaled_amount(types, type, amount == -1 ? otherwise : amount);
    };
    config.minimum_allocation[type] = limit("minimum-allocation", minimum[type]);
    config.maximum_allocation[type] = limit("maximum-allocation", type < kGpus ? maximum[type] : INT64_MAX);
  }
}

void check_resource_types(const Properties& properties) {
  const PropertyReader yarn{properties, "yarn."};
  for (const std::string& name : yarn.list("resource-types")) {
    if (name == "memory" || name == "memory-mb" || name == "vcores") {
      yarn.refuse("resource-types", fmt::format("{} is built in, and may not be listed", name),
                  "remove it from the list");
    }
    const std::string key = fmt::format("resource-types.{}.units", name);
    const std::string unit = yarn.text(key).value_or("");
    if (!is_unit(unit)) yarn.refuse(key, "Hadoop has no such unit", "use one such as k, M, G, Ki, Mi or Gi");
    if (!unit.empty() && (name == ResourceTypes::kGpuName || name == "yarn.io/fpga")) {
      yarn.refuse(key, "devices are counted without a unit", "remove the property");
    }
  }
}

void read_parallel_app_limits(const PropertyReader& capacity, SchedulerConfig& config) {
  constexpr std::string_view kSuffix = ".max-parallel-apps";
  config.default_user_max_parallel_apps = capacity.int32("user.max-parallel-apps", INT32_MAX);
  for (const std::string& name : capacity.names_after("user.")) {
    if (!name.ends_with(kSuffix)) continue;
    config.user_max_parallel_apps[name.substr(0, name.size() - kSuffix.size())] = capacity.int32("user." + name, 0);
  }
}

SchedulerConfig read_refreshable_settings(const Properties& properties, const ResourceTypes& types,
                                          const Release& release) {
  const PropertyReader capacity{properties, kCapacityPrefix};
  SchedulerConfig config;
  config.release = release;
  check_resource_types(properties);
  read_allocation_limits(properties, types, config);
  config.max_applications = capacity.int32("maximum-applications", config.max_applications);
  config.max_applications_per_queue = capacity.int32("global-queue-max-application", -1);
  config.legacy_queue_mode =
      release.has(Difference::kNoCapacityVectors) || capacity.boolean("legacy-queue-mode.enabled", true);
  config.reservations_continue_looking = capacity.boolean("reservations-continue-look-all-nodes", true);
  config.node_locality_delay = capacity.int32("node-locality-delay", config.node_locality_delay);
  config.rack_locality_additional_delay = capacity.int32("rack-locality-additional-delay", -1);
  config.rack_locality_full_reset = capacity.boolean("rack-locality-full-reset", true);
  config.multiple_assignments = capacity.boolean("per-node-heartbeat.multiple-assignments-enabled", true);
  config.max_assignments_per_heartbeat =
      capacity.int32("per-node-heartbeat.maximum-container-assignments", config.max_assignments_per_heartbeat);
  config.max_off_switch_per_heartbeat =
      std::max(1, capacity.int32("per-node-heartbeat.maximum-offswitch-assignments", 1));
  config.skips_reserved_nodes = !release.has(Difference::kRoundPerNode) &&
                                capacity.boolean("skip-allocate-on-nodes-with-reserved-containers", false);
  config.lazy_preemption = capacity.boolean("lazy-preemption-enabled", false);
  if (!release.has(Difference::kNoParallelLimit)) read_parallel_app_limits(capacity, config);
  return config;
}

}  // namespace

SchedulerConfig read_scheduler_settings(const Properties& properties, const ResourceTypes& types,
                                        const Release& release) {
  const PropertyReader yarn{properties, "yarn."};
  SchedulerConfig config = read_refreshable_settings(properties, types, release);
  config.calculator = read_calculator(PropertyReader{properties, kCapacityPrefix}, types, release);
  config.acls_enabled = yarn.boolean("acl.enable", false);
  config.default_master_label = yarn.text("resourcemanager.node-labels.am.default-node-label-expression")
                                    .value_or(yarn.text("node-labels.am.default-node-label-expression").value_or(""));
  config.enforced_labels = yarn.list("node-labels.exclusive-enforced-partitions");
  config.max_app_priority = yarn.int32("cluster.max-application-priority", 0);
  return config;
}

SchedulerConfig reread_scheduler_settings(const Properties& properties, const ResourceTypes& types,
                                          const SchedulerConfig& running) {
  SchedulerConfig config = read_refreshable_settings(properties, types, running.release);
  config.calculator = running.calculator;
  config.minimum_allocation = running.minimum_allocation;
  config.acls_enabled = running.acls_enabled;
  config.default_master_label = running.default_master_label;
  config.enforced_labels = running.enforced_labels;
  config.max_app_priority = running.max_app_priority;
  return config;
}

}  // namespace fairway
