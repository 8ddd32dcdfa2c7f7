#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/queues/queue_path.h"
#include "sim/analysis/check/rules.h"

namespace fairway {
namespace {

constexpr std::string_view kPreemptionPolicy = "ProportionalCapacityPreemptionPolicy";

void add(const ConfigView& config, FindingKind kind, std::string_view key, std::string cause, std::string fix,
         Findings& findings) {
  const Origin origin = config.origin(config.has(key) ? key : kMonitorsEnabledKey);
  findings.push_back({kind, std::string{key}, {origin, std::move(cause), std::move(fix)}});
}

/// The setting that keeps preemption from killing anything, and its remedy.
struct Obstacle {
  std::string key;
  std::string cause;
  std::string fix;
};

std::optional<Obstacle> obstacle_to_preemption(const ConfigView& config) {
  if (!config.flag(kMonitorsEnabledKey)) {
    return Obstacle{
        std::string{kMonitorsEnabledKey},
        config.has(kMonitorsEnabledKey) ? "preemption is off" : "nothing here turns preemption on",
        fmt::format("set {} to true in yarn-site.xml, or lower the queues' maximum-capacity", kMonitorsEnabledKey)};
  }
  if (config.has(kMonitorPoliciesKey) &&
      config.text(kMonitorPoliciesKey).find(kPreemptionPolicy) == std::string_view::npos) {
    return Obstacle{std::string{kMonitorPoliciesKey}, "preemption is not among the monitors",
                    fmt::format("add org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.{} to {}",
                                kPreemptionPolicy, kMonitorPoliciesKey)};
  }
  if (const std::string key = preemption_key("observe_only"); config.flag(key)) {
    return Obstacle{key, "preemption only observes", "set " + key + " to false"};
  }
  return {};
}

/// Orders extents: one known only as a fraction counts as more than any that is known only as an amount.
double magnitude(const Extent& extent) {
  constexpr double kVastMib = 1e10;
  return extent.amount ? static_cast<double>(extent.amount->memory_mib()) : extent.fraction.value_or(0) * kVastMib;
}

/// Whether `part` exceeds `whole` by more than rounding.
bool exceeds(double part, double whole) { return part > whole * 1.001; }

/// The first queue whose siblings may together hold so much that its guarantee is not free.
std::optional<std::string> exposed_queue(const PartitionLimits& partition) {
  std::map<std::string_view, double> maximum;
  std::map<std::string_view, double> maximum_of_children;
  const auto reach = [](const QueueLimits& queue) { return queue.is_stopped ? 0 : magnitude(queue.maximum); };
  for (const QueueLimits& queue : partition.queues) {
    maximum[queue.path] = magnitude(queue.maximum);
    maximum_of_children[parent_of(queue.path)] += reach(queue);
  }
  for (const QueueLimits& queue : partition.queues) {
    const std::string_view parent = parent_of(queue.path);
    const double guaranteed = magnitude(queue.guaranteed);
    if (parent.empty() || guaranteed == 0 || queue.is_stopped) continue;
    if (exceeds(maximum_of_children[parent] - reach(queue) + guaranteed, maximum[parent]))
      return describe_queue(queue, partition);
  }
  return {};
}

void find_exempt_borrowers(const CheckedConfig& checked, Findings& findings) {
  std::map<std::string, std::string> causes;  // By key, since a parent's setting covers all its leaves.
  for (const PartitionLimits& partition : checked.report.partitions) {
    if (!exposed_queue(partition)) continue;
    for (const QueueLimits& queue : partition.queues) {
      const std::optional<QueueId> id = checked.tree.find(queue.path);
      if (!queue.leaf || !id || !checked.tree.queues()[*id].preemption_disabled || queue.is_stopped) continue;
      if (!exceeds(magnitude(queue.maximum), magnitude(queue.guaranteed))) continue;
      std::string_view path = queue.path;
      while (path != "root" && !checked.config.has(queue_key(path, "disable_preemption"))) path = parent_of(path);
      causes.try_emplace(
          queue_key(path, "disable_preemption"),
          fmt::format("{} is never preempted, yet may borrow up to {} on a guarantee of {}, so other queues cannot "
                      "count on theirs",
                      describe_queue(queue, partition), describe_memory(queue.maximum, checked.report.types),
                      describe_memory(queue.guaranteed, checked.report.types)));
    }
  }
  for (const auto& [key, cause] : causes) {
    add(checked.config, FindingKind::kUnbackedGuarantee, key, cause,
        "lower its maximum-capacity to its capacity, or set " + key + " to false", findings);
  }
}

/// A victim must fit whole into what one round may take.
void find_small_round(const CheckedConfig& checked, Findings& findings) {
  const ResourceTypes& types = checked.report.types;
  const SchedulerConfig& scheduler = checked.tree.scheduler();
  Resources cluster;
  for (const PartitionLimits& partition : checked.report.partitions) cluster += partition.total.value_or(Resources{});
  // The least that is worth taking: one of each resource, and the largest task.
  Resources needed = scheduler.minimum_allocation;
  for (std::size_t type = kVcores; type < types.size(); ++type)
    needed[type] = std::max(needed[type], types.scale(type));
  const Resources smallest = needed;
  for (const Resources& size : checked.workload.task_sizes) needed = each_max(needed, size);

  const std::string key = preemption_key("total_preemption_per_round");
  const auto fraction = static_cast<float>(checked.config.number(key));
  const Resources allowed = Calculator::multiply(cluster, fraction);
  std::optional<std::size_t> scarcest;
  double enough = 0;
  for (std::size_t type = 0; type < (scheduler.calculator.is_dominant() ? types.size() : 1); ++type) {
    if (needed[type] > cluster[type] || allowed[type] >= needed[type]) continue;
    const double share = static_cast<double>(needed[type]) / static_cast<double>(cluster[type]);
    if (share > enough) scarcest = type;
    enough = std::max(enough, share);
  }
  if (!scarcest) return;
  const std::size_t type = *scarcest;
  const std::int64_t spared = allowed[type] < smallest[type] ? smallest[type] : needed[type];
  add(checked.config, FindingKind::kTimidPreemption, key,
      fmt::format("a round of preemption may take {:g}% of {}, which is {}, so it never takes a container with {}",
                  fraction * 100, types.describe(type, cluster[type]), types.describe(type, allowed[type]),
                  types.describe(type, spared)),
      fmt::format("set {} to {:g} or more", key, std::min(1.0, std::floor(enough * 100 + 1) / 100)), findings);
}

void find_timid_settings(const CheckedConfig& checked, Findings& findings) {
  const ConfigView& config = checked.config;
  for (const std::string_view name : {"natural_termination_factor", "total_preemption_per_round"}) {
    const std::string key = preemption_key(name);
    if (config.number(key) > 0) continue;
    add(config, FindingKind::kTimidPreemption, key,
        fmt::format("{} is {}, so preemption takes nothing", key, config.text(key)), "set it to a fraction above 0",
        findings);
    return;
  }
  find_small_round(checked, findings);

  if (const std::string key = preemption_key("conservative-drf");
      config.flag(key) && checked.report.counts_every_resource && checked.report.types.size() > kGpus) {
    add(config, FindingKind::kTimidPreemption, key,
        "with conservative-drf a queue must have an excess of every resource, so one that borrows only some of them is "
        "never preempted",
        "set " + key + " to false", findings);
  }
  const std::string balance_wait = preemption_key("preemption-to-balance-queue-after-satisfied.max-wait-before-kill");
  const double remembered = 2 * config.number(preemption_key("max_wait_before_kill"));
  if (config.flag(preemption_key("preemption-to-balance-queue-after-satisfied.enabled")) &&
      config.number(balance_wait) > remembered) {
    add(config, FindingKind::kTimidPreemption, balance_wait,
        fmt::format("balancing waits {} ms before a kill, but victims are forgotten after twice max_wait_before_kill, "
                    "so it kills none",
                    config.text(balance_wait)),
        fmt::format("set {} to {:.0f} or less", balance_wait, remembered / 2), findings);
  }
}

}  // namespace

bool preemption_is_on(const ConfigView& config) { return !obstacle_to_preemption(config); }

void find_in_preemption(const CheckedConfig& checked, Findings& findings) {
  const std::optional<Obstacle> obstacle = obstacle_to_preemption(checked.config);
  if (!obstacle) {
    find_exempt_borrowers(checked, findings);
    find_timid_settings(checked, findings);
    return;
  }
  for (const PartitionLimits& partition : checked.report.partitions) {
    const std::optional<std::string> queue = exposed_queue(partition);
    if (!queue) continue;
    add(checked.config, FindingKind::kUnbackedGuarantee, obstacle->key,
        fmt::format("{}, so a queue such as {} gets its guarantee back only as the borrowers' containers end",
                    obstacle->cause, *queue),
        obstacle->fix, findings);
    return;
  }
}

}  // namespace fairway
