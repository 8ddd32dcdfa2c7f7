#include "sim/analysis/sweep/variation.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "scheduler/base/spelling.h"
#include "scheduler/config/properties/property_reader.h"
#include "sim/analysis/diff/jitter.h"
#include "sim/io/text/quantities.h"
#include "sim/scenario/config_files/config_files.h"

namespace fairway {
namespace {

class HastenedWorkload final : public Workload {
 public:
  HastenedWorkload(std::shared_ptr<const Workload> apps, double rate) : apps_{std::move(apps)}, rate_{rate} {}

  [[nodiscard]] std::uint32_t size() const override { return apps_->size(); }
  [[nodiscard]] AppSpec app(std::uint32_t index) const override {
    AppSpec app = apps_->app(index);
    app.submit = submit_time(index);
    return app;
  }
  [[nodiscard]] Millis submit_time(std::uint32_t index) const override {
    const double time = static_cast<double>(apps_->submit_time(index)) / rate_;
    return time < static_cast<double>(kForever) ? std::llround(time) : kForever;
  }
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const override { return apps_->find(name); }
  [[nodiscard]] const std::vector<std::uint32_t>& dependent_apps() const override { return apps_->dependent_apps(); }

 private:
  std::shared_ptr<const Workload> apps_;
  double rate_;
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
  const std::int64_t present = std::ranges::count(scenario.nodes, group, &NodeSpec::group);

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

}  // namespace

Scenario varied(const Scenario& base, const Variation& variation) {
  Scenario scenario = base;
  Millis spread = kDefaultJitter;
  bool has_variables = false;
  for (const auto& [key, value] : variation) {
    if (key == kPolicyKey) {
      scenario.policy = value;
    } else if (key == kPlacementKey) {
      scenario.placement = value;
    } else if (key == kLoadKey) {
      scenario.workload = std::make_shared<HastenedWorkload>(scenario.workload, parse_fraction(value).value_or(1));
    } else if (key.starts_with(kNodesPrefix)) {
      resize_group(key.substr(kNodesPrefix.size()), parse_whole(value).value_or(0), scenario);
    } else if (key == kJitterKey) {
      spread = parse_time(value).value_or(spread);
    } else if (key != kSeedKey) {
      scenario.properties.set(key, value, {"--vary"});
      has_variables |= value.find("${") != std::string::npos;
    }
  }
  if (has_variables) expand_variables(scenario.properties);
  const auto seed = variation.find(kSeedKey);
  if (seed == variation.end()) return scenario;
  return jittered(std::move(scenario), parse_whole(seed->second).value_or(0), spread);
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
