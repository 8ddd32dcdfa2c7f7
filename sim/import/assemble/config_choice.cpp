#include "sim/import/assemble/config_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scheduler/policies.h"
#include "sim/import/assemble/admission.h"
#include "sim/import/assemble/queue_outline.h"
#include "sim/io/text/text.h"
#include "sim/scenario/config_files/config_files.h"
#include "sim/scenario/reading/size_reader.h"

namespace fairway {
namespace {

constexpr const char* kMaximumMemory = "yarn.scheduler.maximum-allocation-mb";
constexpr const char* kMaximumVcores = "yarn.scheduler.maximum-allocation-vcores";

/// Whole percentages, each at least 1, or weights where there are too many queues for that.
void share_out(const std::map<std::string, double>& demand_by_path, Properties& properties) {
  constexpr int kMostPercentages = 50;
  double total = 0;
  for (const auto& entry : demand_by_path) total += entry.second;
  const auto count = static_cast<int>(demand_by_path.size());
  double so_far = 0;
  long given = 0;
  for (const auto& [path, demand] : demand_by_path) {
    so_far += demand;
    const long extra = std::lround((100 - count) * so_far / total) - given;
    given += extra;
    properties.set(queue_key(path, "capacity"), count <= kMostPercentages
                                                    ? std::to_string(1 + extra)
                                                    : fmt::format("{}w", std::ceil(1000 * demand / total)));
  }
}

std::string path_of(const std::string& queue) { return queue.starts_with("root.") ? queue : "root." + queue; }

void assume_queues(const Demand& demand, Properties& properties) {
  std::map<std::string, std::map<std::string, double>> by_parent;
  for (const auto& [name, queue] : demand.queues) {
    std::string path = path_of(name);
    list_queue(properties, path);
    for (std::size_t dot = path.rfind('.'); dot != std::string::npos; path.resize(dot), dot = path.rfind('.')) {
      by_parent[path.substr(0, dot)][path] += queue.memory_time + 1;
    }
  }
  for (const auto& family : by_parent) share_out(family.second, properties);
}

/// Hadoop's default limits would hold back a workload that was never meant for them.
void loosen_limits(const Demand& demand, Properties& properties) {
  Properties loose;
  loose.set(scheduler_key("maximum-am-resource-percent"), demand.has_masters ? "0.5" : "1");
  for (const auto& [name, queue] : demand.queues) {
    loose.set(queue_key(path_of(name), "user-limit-factor"), "100");
    if (queue.apps > 100) loose.set(scheduler_key("maximum-applications"), "1000000000");
  }
  if (demand.highest_priority > 0) {
    loose.set("yarn.cluster.max-application-priority", std::to_string(demand.highest_priority));
  }
  loose.override_with(properties);
  properties = loose;
}

/// Gives each queue of a label the share that it has of the unlabelled nodes.
void assume_label_shares(const std::string& label, const std::string& path, Properties& properties) {
  const Property* capacity = properties.find(queue_key(path, "capacity"));
  properties.set(queue_key(path, fmt::format("accessible-node-labels.{}.capacity", label)),
                 capacity == nullptr ? "100" : capacity->value);
  const Property* children = properties.find(queue_key(path, "queues"));
  for (const std::string& child : split_list(children == nullptr ? "" : children->value)) {
    assume_label_shares(label, fmt::format("{}.{}", path, child), properties);
  }
}

void complete_queues(Findings& findings, const Demand& demand, const std::string& policy, Properties& properties) {
  if (lists_queues(findings.settings) || lists_queues(findings.reported_settings)) return;
  if (!lists_queues(properties) && !demand.queues.empty()) {
    assume_queues(demand, properties);
    if (policy_named(policy).has_user_limits) loosen_limits(demand, properties);
    findings.notes.assumed(
        "queues with capacities in proportion to their demand, and loose limits: no file gives the queues");
  }
  for (const std::string& label : demand.labels) {
    assume_label_shares(label, "root", properties);
    findings.notes.assumed("label", "that queues share as they share the unlabelled nodes");
  }
}

/// A scenario without config files has friendlier defaults than Hadoop, so a real config must spell Hadoop's out.
void pin_defaults(Findings& findings, const Demand& demand, Properties& properties) {
  if (properties.find(scheduler_key("resource-calculator")) == nullptr) {
    const bool is_stated = lists_queues(findings.settings);
    const bool has_gpus = findings.types.is_declared(kGpus) || demand.largest_container.gpus() > 0;
    if (!has_gpus) {
      properties.set(scheduler_key("resource-calculator"),
                     "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator");
    }
    if (has_gpus) findings.notes.assumed("the dominant calculator, since there are GPUs");
    if (!has_gpus && !is_stated) findings.notes.assumed("Hadoop's default calculator, which counts only memory");
  }
  if (properties.find(kMaximumMemory) == nullptr || properties.find(kMaximumVcores) == nullptr) {
    findings.notes.assumed("the largest node as the maximum allocation: no yarn-site.xml gives one");
  }
}

/// Hadoop does not start where the minimum allocation exceeds the maximum, which is the largest node unless it is
/// given.
void admit_small_nodes(const Scenario& scenario, Findings& findings, Properties& properties) {
  constexpr const char* kMinimumMemory = "yarn.scheduler.minimum-allocation-mb";
  constexpr std::int64_t kDefaultMinimumMib = 1024;
  std::int64_t largest_mib = 0;
  for_each_node(scenario, [&](const NodeSpec& node) { largest_mib = std::max(largest_mib, node.size.memory_mib()); });
  if (largest_mib == 0 || largest_mib >= kDefaultMinimumMib || properties.find(kMinimumMemory) != nullptr) return;
  properties.set(kMinimumMemory, std::to_string(largest_mib));
  findings.notes.assumed("the largest node as the minimum allocation, since Hadoop's default fits no node");
}

}  // namespace

Properties merged_settings(const Findings& findings) {
  const std::string of_queues = queue_key("root", "");
  Properties merged;
  for (const Properties* layer : {&findings.logged_settings, &findings.reported_settings, &findings.settings}) {
    if (lists_queues(*layer)) {
      const Properties earlier = std::exchange(merged, {});
      for (const auto& [key, property] : earlier.entries()) {
        if (!key.starts_with(of_queues)) merged.set(key, property.value, property.origin);
      }
    }
    merged.override_with(*layer);
  }
  return merged;
}

std::set<std::string> labels_in(const Properties& properties) {
  constexpr std::string_view kOfLabel = ".accessible-node-labels.";
  std::set<std::string> labels;
  for (const auto& [key, property] : properties.entries()) {
    if (key.ends_with(".default-node-label-expression")) labels.emplace(strip_blanks(property.value));
    const std::size_t at = key.find(kOfLabel);
    if (at == std::string::npos || !key.ends_with(".capacity")) continue;
    const std::string rest = key.substr(at + kOfLabel.size());
    labels.insert(rest.substr(0, rest.find('.')));
  }
  std::erase_if(labels, [](const std::string& label) { return label.empty() || label == "*"; });
  return labels;
}

QueueTree resolve_queues(Properties properties, const Scenario& scenario) {
  ResourceTypes types;
  for (std::size_t type = kGpus; type < scenario.types.size(); ++type) {
    if (scenario.types.is_declared(type)) types.declare(scenario.types.name(type));
  }
  if (const Property* named = properties.find("yarn.resource-types")) {
    for (const std::string& name : split_list(named->value)) types.declare(name);
  }
  std::vector<Partition> partitions(1);
  Resources largest;
  for_each_node(scenario, [&](const NodeSpec& node) {
    Resources size = node.size;
    to_whole_units(size);
    largest = each_max(largest, size);
    auto partition = std::ranges::find(partitions, node.label, &Partition::label);
    if (partition == partitions.end()) partition = partitions.insert(partition, {node.label});
    partition->total += size;
  });
  Properties completed;
  completed.set(kMaximumMemory, std::to_string(largest.memory_mib()));
  completed.set(kMaximumVcores, std::to_string(largest.vcores()));
  completed.set(scheduler_key("resource-calculator"),
                "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator");
  expand_variables(properties);
  completed.override_with(properties);
  return {completed, types, partitions};
}

Properties choose_config(Findings& findings, const Demand& demand, const Scenario& scenario) {
  Properties properties = merged_settings(findings);
  const bool is_real = lists_queues(properties);
  if (is_real && !findings.has_own_config && policy_named(scenario.policy).has_user_limits)
    pin_defaults(findings, demand, properties);
  complete_queues(findings, demand, scenario.policy, properties);
  admit_small_nodes(scenario, findings, properties);
  if (demand.highest_priority > 0 && properties.find("yarn.cluster.max-application-priority") == nullptr &&
      policy_named(scenario.policy).has_user_limits) {
    properties.set("yarn.cluster.max-application-priority", std::to_string(demand.highest_priority));
  }
  if (!lists_queues(properties) || !policy_named(scenario.policy).has_user_limits) return properties;

  const QueueTree tree = resolve_queues(properties, scenario);
  admit_users(tree, demand, findings, properties);
  for (const auto& [name, queue] : demand.queues) {
    if (tree.find(name)) continue;
    findings.notes.assumed(
        "app",
        fmt::format(
            "for queue '{}', which the config lacks: a run rejects them unless a mapping or auto-creation applies",
            name),
        queue.apps);
  }
  return properties;
}

}  // namespace fairway
