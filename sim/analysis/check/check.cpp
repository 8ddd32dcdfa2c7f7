#include "sim/analysis/check/check.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include "scheduler/cluster/remedy.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/releases/unread_settings.h"
#include "scheduler/policies.h"
#include "sim/analysis/check/rules.h"
#include "sim/scenario/config_files/config_files.h"

namespace fairway {
namespace {

WorkloadTraits traits_of(const Workload& workload) {
  using Amounts = decltype(Resources::amounts);
  std::map<Amounts, std::int64_t> masters;
  std::set<Amounts> tasks;
  for (std::uint32_t index = 0; index < workload.size(); ++index) {
    const AppSpec app = workload.app(index);
    if (app.submission.master) ++masters[app.submission.master->size.amounts];
    for (const StageSpec& stage : app.stages) tasks.insert(stage.request.size.amounts);
  }
  WorkloadTraits traits;
  const auto commonest = std::ranges::max_element(masters, {}, [](const auto& master) { return master.second; });
  if (commonest != masters.end()) traits.commonest_master = {commonest->first};
  for (const Amounts& size : tasks) traits.task_sizes.push_back({size});
  return traits;
}

/// One node for each label that the config gives capacity on, so large that no amount is scaled down or rounded away.
Scenario on_vast_cluster(Scenario scenario, std::int64_t multiple) {
  std::set<std::string_view> labels{""};
  for (const auto& [key, property] : scenario.properties.entries()) {
    const std::optional<KnownKey> known = look_up_key(key);
    if (known && known->info->name == "accessible-node-labels.<label>.capacity") labels.insert(known->placeholder);
  }
  Resources size = Resources::of(10'240'000'000, 0);
  for (std::size_t type = kVcores; type < scenario.types.size(); ++type) {
    if (scenario.types.is_declared(type)) size[type] = 10'000'000;
  }
  for (const std::string_view label : labels) {
    scenario.nodes.push_back({.name = "node-" + std::to_string(scenario.nodes.size()),
                              .size = size * multiple,
                              .label = std::string{label}});
  }
  scenario.events.clear();
  return scenario;
}

struct Resolved {
  StartingQueues starting;
  std::optional<QueueTree> tree;  ///< Under a policy with limits on users and masters.
  Resources master_size;
  std::vector<PartitionLimits> limits;
};

Resolved resolve(const Scenario& scenario, const ConfigView& config, const WorkloadTraits& workload, const Warn& warn) {
  Resolved resolved{.starting = starting_queues(scenario, warn), .master_size = workload.commonest_master};
  QueueTree* tree = nullptr;
  if (policy_named(scenario.policy).has_user_limits) {
    tree = &resolved.tree.emplace(scenario.properties, scenario.types, resolved.starting.partitions, scenario.release);
    tree->resize(resolved.starting.partitions);
    const SchedulerConfig& scheduler = tree->scheduler();
    resolved.master_size = scheduler.calculator.normalize(workload.commonest_master, scheduler.minimum_allocation,
                                                          scheduler.maximum_allocation);
  }
  resolved.limits = limits_of(resolved.starting, tree, config, resolved.master_size);
  return resolved;
}

Resolved resolve_for_any_size(const Scenario& scenario, const ConfigView& config, const WorkloadTraits& workload,
                              const Warn& warn) {
  Resolved resolved = resolve(on_vast_cluster(scenario, 1), config, workload, warn);
  const Resolved doubled = resolve(on_vast_cluster(scenario, 2), config, workload, [](const Diagnostic&) {});
  forget_cluster_size(resolved.limits, doubled.limits);
  resolved.starting = {};
  return resolved;
}

void check_limits(const Scenario& scenario, const ConfigView& config, const Warn& warn, CheckReport& report) {
  const WorkloadTraits workload = scenario.workload ? traits_of(*scenario.workload) : WorkloadTraits{};
  Resolved resolved = (scenario.nodes.empty() ? resolve_for_any_size : resolve)(scenario, config, workload, warn);
  report.starting = std::move(resolved.starting);
  report.partitions = std::move(resolved.limits);
  report.master_size = resolved.master_size;
  if (const auto pitfalls = policy_named(scenario.policy).pitfalls) {
    for (const auto& [key, cause, fix] : pitfalls(config, scenario.types)) {
      report.findings.push_back({FindingKind::kPolicyPitfall, key, {config.origin(key), cause, fix}});
    }
  }
  if (!resolved.tree) return;

  report.counts_every_resource = resolved.tree->scheduler().calculator.is_dominant();
  report.preempts = preemption_is_on(config);
  const CheckedConfig checked{config, *resolved.tree, workload, report};
  find_ignored_resources(checked, report.findings);
  find_in_limits(checked, report.findings);
  find_in_preemption(checked, report.findings);
  if (!scenario.nodes.empty() && !workload.task_sizes.empty()) find_in_workload(scenario, checked, report.findings);
}

void find_too_recent(const Scenario& scenario, Findings& findings) {
  for (const auto& [key, property] : scenario.properties.entries()) {
    const std::optional<ReleaseObjection> objection = objection_of(scenario.release, key, property.value);
    if (!objection) continue;
    findings.push_back(
        {FindingKind::kNotInRelease,
         key,
         {property.origin, fmt::format("{}: Hadoop {} {}", key, scenario.release.name(), objection->effect),
          objection->fix}});
  }
}

}  // namespace

std::string_view name_of(FindingKind kind) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"unknown-key", "repeated-key", "no-such-queue", "misplaced-key", "ignored-value", "ignored-resource",
       "zero-limit", "masters-unlimited", "unbacked-guarantee", "timid-preemption", "unreachable-maximum",
       "not-in-release", "idle-label", "master-limit", "blocking-reservations", "rounding-up", "policy-pitfall"});
  return kNames.at(static_cast<std::size_t>(kind));
}

CheckReport check_scenario(const Scenario& scenario, const Warn& warn) {
  CheckReport report{.types = scenario.types};
  const ConfigView config{scenario.properties, policy_named(scenario.policy).own_settings};
  find_in_keys(config, report.findings);
  find_too_recent(scenario, report.findings);
  find_in_files(load_config_files(scenario.config_files, {}).entries, report.findings);
  try {
    check_limits(scenario, config, warn, report);
  } catch (const InputError& error) {
    report.refusal = error.diagnostic();
    if (report.refusal->origin.file.empty()) report.refusal->origin.file = scenario.file;
  }
  for (Finding& finding : report.findings) {
    if (finding.diagnostic.origin.file.empty()) finding.diagnostic.origin.file = scenario.file;
  }
  std::ranges::stable_sort(report.findings, {}, [](const Finding& finding) {
    return std::tie(finding.kind, finding.diagnostic.origin.file, finding.diagnostic.origin.line);
  });
  return report;
}

}  // namespace fairway
