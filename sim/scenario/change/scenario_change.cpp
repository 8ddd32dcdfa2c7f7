#include "sim/scenario/change/scenario_change.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "scheduler/base/spelling.h"
#include "scheduler/config/releases/differences.h"
#include "scheduler/config/settings/take_from.h"
#include "scheduler/config/settings/typed_keys.h"
#include "scheduler/policies.h"
#include "sim/scenario/change/noise.h"
#include "sim/scenario/config_files/config_files.h"
#include "sim/scenario/reading/size_reader.h"
#include "sim/scenario/workload/edited_workload.h"

namespace fairway {
namespace {

class HastenedWorkload final : public EditedWorkload {
 public:
  HastenedWorkload(const Scenario& scenario, double rate) : EditedWorkload{scenario.workload}, rate_{rate} {}

  [[nodiscard]] AppSpec app(std::uint32_t index) const override {
    AppSpec app = EditedWorkload::app(index);
    app.submit = submit_time(index);
    return app;
  }
  [[nodiscard]] Millis submit_time(std::uint32_t index) const override {
    const double time = static_cast<double>(EditedWorkload::submit_time(index)) / rate_;
    return time < static_cast<double>(kForever) ? std::llround(time) : kForever;
  }
  [[nodiscard]] bool has_recorded_times() const override { return false; }

 private:
  double rate_;
};

class WholeUnitWorkload final : public EditedWorkload {
 public:
  using EditedWorkload::EditedWorkload;

  [[nodiscard]] AppSpec app(std::uint32_t index) const override {
    AppSpec app = EditedWorkload::app(index);
    if (app.submission.master) to_whole_units(app.submission.master->size);
    for (StageSpec& stage : app.stages) to_whole_units(stage.request.size);
    return app;
  }
};

/// Events lose their part in nodes that are no longer there.
void forget_nodes(const std::set<std::string>& names, Scenario& scenario) {
  for (ScenarioEvent& event : scenario.events) {
    std::erase_if(event.remove_nodes, [&](const std::string& name) { return names.contains(name); });
    std::erase_if(event.add_nodes, [&](const NodeSpec& node) { return names.contains(node.name); });
    std::erase_if(event.devices, [&](const DeviceEvent& change) { return names.contains(change.node); });
  }
}

/// As if the group's `count:` were changed in the file.
void resize_group(const std::string& group, std::int64_t count, Scenario& scenario) {
  std::set<std::string> taken;
  for_each_node(scenario, [&](const NodeSpec& node) { taken.insert(node.name); });
  const std::int64_t present = nodes_in_group(scenario, group, "--set");

  std::vector<NodeSpec> nodes;
  std::set<std::string> dropped;
  std::int64_t seen = 0;
  for (const NodeSpec& node : scenario.nodes) {
    const bool is_member = node.group == group;
    if (is_member && ++seen > count) {
      dropped.insert(node.name);
      continue;
    }
    nodes.push_back(node);
    for (std::int64_t number = present; is_member && seen >= present && seen < count; ++number) {
      const std::string name = group + "-" + std::to_string(number);
      if (taken.contains(name)) continue;
      nodes.emplace_back(node).name = name;
      ++seen;
    }
  }
  scenario.nodes = std::move(nodes);
  forget_nodes(dropped, scenario);
}

/// A value that refers to a changed one by `${…}` follows it.
void change_properties(const ScenarioChange& change, const Warn& warn, Scenario& scenario) {
  Properties& properties = scenario.properties;
  properties.override_with(std::exchange(scenario.unexpanded, {}));
  Properties set = with_full_keys(change.set, properties, policy_named(scenario.policy).own_settings, warn);
  if (!change.take_from.empty()) {
    Properties expanded = properties;
    expand_variables(expanded);
    set = take_from(expanded, set, change.take_from);
  }
  properties.override_with(set);
  for (const auto& [key, property] : properties.entries()) {
    if (property.value.find("${") != std::string::npos) scenario.unexpanded.set(key, property.value, property.origin);
  }
  expand_variables(properties);
}

void round_up_fractions(Scenario& scenario) {
  ResourceTypes whole;
  for (std::size_t type = 0; type < scenario.types.size(); ++type) {
    if (scenario.types.is_declared(type)) whole.declare(scenario.types.name(type));
  }
  scenario.types = std::move(whole);
  scenario.workload = std::make_shared<WholeUnitWorkload>(scenario.workload);
  for_each_node(scenario, [](NodeSpec& node) { to_whole_units(node.size); });
}

}  // namespace

void check_scheduling(const Scenario& scenario, const Origin& origin) {
  if (scenario.scheduling != Scheduling::kMultiNode || !scenario.release.has(Difference::kNoMultiNode)) return;
  throw InputError{origin, fmt::format("Hadoop {} has no multi-node placement", scenario.release.name()),
                   "Use async, or a later release."};
}

void change_scheduler(Scenario& scenario, const ScenarioChange& change, const Warn& warn) {
  scenario.policy = change.policy.value_or(scenario.policy);
  scenario.placement = change.placement.value_or(scenario.placement);
  if (change.release) scenario.release = Release::named(*change.release, {"--release"}, warn);
  if (change.scheduling) scenario.scheduling = scheduling_named(*change.scheduling, {"--scheduling"});
  check_scheduling(scenario, {change.scheduling ? "--scheduling" : "--release"});
  change_properties(change, warn, scenario);
}

void change_cluster_and_workload(Scenario& scenario, const ScenarioChange& change, const Warn& warn) {
  if (scenario.types.has_fractions() && !policy_named(scenario.policy).has_fractions) {
    round_up_fractions(scenario);
    const std::string cause =
        fmt::format("the {} policy has only whole vcores and GPUs, so fractions are rounded up", scenario.policy);
    if (warn) warn({{scenario.file}, cause});
  }
  for (const auto& [group, count] : change.nodes) resize_group(group, count, scenario);
  edit_workload(scenario, change.edits, warn);
  if (change.load) scenario.workload = std::make_shared<HastenedWorkload>(scenario, *change.load);
  if (change.seed)
    scenario = with_noise(std::move(scenario), change.noise.value_or(Noise::kJitter), *change.seed,
                          change.jitter.value_or(kDefaultJitter));
}

Scenario changed(Scenario scenario, const ScenarioChange& change, const Warn& warn) {
  change_scheduler(scenario, change, warn);
  change_cluster_and_workload(scenario, change, warn);
  return scenario;
}

std::int64_t nodes_in_group(const Scenario& scenario, const std::string& group, const std::string& flag) {
  if (const std::int64_t count = std::ranges::count(scenario.nodes, group, &NodeSpec::group)) return count;
  std::vector<std::string> groups;
  for (const NodeSpec& node : scenario.nodes) {
    if (groups.empty() || groups.back() != node.group) groups.push_back(node.group);
  }
  const std::optional<std::string> nearest = nearest_word(group, groups);
  throw InputError{{flag},
                   "the cluster has no nodes of a group '" + group + "'",
                   nearest ? "did you mean '" + *nearest + "'?" : "give a 'name' from 'nodes:' whose count is above 0"};
}

}  // namespace fairway
