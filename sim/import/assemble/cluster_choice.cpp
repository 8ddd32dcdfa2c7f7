#include "sim/import/assemble/cluster_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/import/assemble/config_choice.h"
#include "sim/io/text/figures.h"
#include "sim/scenario/reading/cluster_reader.h"

namespace fairway {
namespace {

constexpr std::int64_t kLeastNodes = 4;
constexpr std::int64_t kMostAssumedNodes = 20'000;
constexpr double kLoadAtPeak = 0.9;

/// Nodes in the order in which they joined.
class Roster {
 public:
  /// False if that changes nothing.
  bool join(const NodeSpec& node) {
    const auto [place, is_new] = places_.try_emplace(node.name, nodes_.size());
    if (is_new) return nodes_.emplace_back(node), true;
    std::optional<NodeSpec>& known = nodes_[place->second];
    return std::exchange(known, node).value_or(NodeSpec{}).size != node.size;
  }
  bool leave(const std::string& name) {
    const auto place = places_.find(name);
    if (place == places_.end()) return false;
    nodes_[place->second].reset();
    places_.erase(place);
    return true;
  }
  [[nodiscard]] const NodeSpec* find(const std::string& name) const {
    const auto place = places_.find(name);
    if (place == places_.end()) return nullptr;
    const std::optional<NodeSpec>& node = nodes_[place->second];
    return node ? &*node : nullptr;
  }
  [[nodiscard]] std::vector<NodeSpec> live() const {
    std::vector<NodeSpec> live;
    for (const auto& node : nodes_) {
      if (node) live.push_back(*node);
    }
    return live;
  }

 private:
  std::vector<std::optional<NodeSpec>> nodes_;
  std::map<std::string, std::size_t> places_;
};

Roster roster_of(const std::vector<NodeSpec>& nodes, ImportNotes& notes) {
  Roster roster;
  for (const NodeSpec& node : nodes) {
    if (roster.find(node.name) != nullptr) notes.skipped("node", "that a later record describes again");
    roster.join(node);
  }
  return roster;
}

/// A log knows when nodes came and went, and a list of nodes knows their racks and labels.
void replay_history(Findings& findings, const Selection& selection, Scenario& scenario) {
  std::vector<NodeChange>& history = findings.node_history;
  std::ranges::stable_sort(history, {}, &NodeChange::at);
  Millis origin = selection.origin;
  const Roster listed = roster_of(findings.nodes, findings.notes);
  Roster roster = listed;
  for (NodeChange& change : history) {
    if (!change.spec) continue;
    if (selection.apps->size() == 0) origin = change.at;
    roster.leave(change.name);
    if (const NodeSpec* known = listed.find(change.name)) {
      change.spec->rack = known->rack;
      change.spec->label = known->label;
    }
  }
  const bool has_dates = origin != 0;
  auto change = history.begin();
  for (; change != history.end() && (change->at <= origin || !has_dates); ++change) {
    if (change->spec) roster.join(*change->spec);
    if (!change->spec && has_dates) roster.leave(change->name);
  }
  scenario.nodes = roster.live();
  for (; change != history.end() && change->at - origin < selection.end && selection.apps->size() > 0; ++change) {
    ScenarioEvent event{change->at - origin};
    const bool was_live = roster.find(change->name) != nullptr;
    if (!(change->spec ? roster.join(*change->spec) : roster.leave(change->name))) continue;
    if (was_live) event.remove_nodes = {change->name};
    if (change->spec) event.add_nodes = {*change->spec};
    scenario.events.push_back(std::move(event));
  }
}

/// Masters spread over all nodes, so a container that needs nearly a whole node would never start.
Resources with_room_for_largest(Resources node, const Demand& demand) {
  const std::int64_t largest = demand.largest_container.memory_mib();
  if (demand.has_masters && 4 * largest > 3 * node.memory_mib()) node[kMemory] = 2 * largest;
  return each_max(node, demand.largest_container);
}

std::int64_t nodes_needed(const Resources& node, const Demand& demand) {
  double count = kLeastNodes;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (node[type] > 0) count = std::max(count, demand.peak[type] / kLoadAtPeak / static_cast<double>(node[type]));
  }
  for (auto [asked, members] : demand.gangs) {
    Resources size{asked};
    size[kMemory] = (size[kMemory] + 1023) / 1024 * 1024;  // As the default minimum allocation rounds it.
    std::int64_t each = members;
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
      if (size[type] > 0) each = std::min(each, node[type] / size[type]);
    }
    if (each > 0) count = std::max(count, static_cast<double>(members) / static_cast<double>(each));
  }
  return static_cast<std::int64_t>(std::ceil(std::min<double>(count, kMostAssumedNodes)));
}

void assume_nodes(Findings& findings, const Demand& demand, Scenario& scenario) {
  constexpr std::int64_t kScale = ResourceTypes::kFractionScale;
  const Resources& largest = demand.largest_container;
  NodeSpec node{.group = "node", .size = size_of(64 << 10, 16, largest.gpus() > 0 ? 8 : 0)};
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (node.size[type] == 0) node.size[type] = largest[type] * (type == kGpus ? kScale : 8);
    while (node.size[type] < largest[type]) node.size[type] *= 2;
  }
  node.size = with_room_for_largest(node.size, demand);
  const std::int64_t count = nodes_needed(node.size, demand);
  std::vector<NodeSpec> kinds;
  for (const std::string& model : demand.gpu_models) {
    kinds.push_back({.group = "node-" + model, .size = node.size, .gpu_model = model});
  }
  if (kinds.empty()) kinds.push_back(node);
  const std::int64_t each = (count + std::ssize(kinds) - 1) / std::ssize(kinds);
  for (const NodeSpec& kind : kinds) add_node_group(kind, each, scenario.nodes);
  std::set<std::string> labels = labels_in(merged_settings(findings));
  labels.insert(demand.labels.begin(), demand.labels.end());
  for (const std::string& label : labels) {
    add_node_group({.group = "label-" + label, .size = node.size, .label = label}, count, scenario.nodes);
  }
  findings.notes.assumed(fmt::format("{} of {}{}: no file lists the nodes",
                                     count_of(std::ssize(scenario.nodes), "node"), findings.types.describe(node.size),
                                     demand.queues.empty() ? "" : ", enough for the peak demand"));
}

}  // namespace

void add_node_group(NodeSpec like, std::int64_t count, std::vector<NodeSpec>& nodes) {
  if (count + std::ssize(nodes) > ClusterReader::kMostNodes) {
    throw InputError{{}, fmt::format("the cluster has more than the limit of {} nodes", ClusterReader::kMostNodes)};
  }
  for (std::int64_t index = 0; index < count; ++index) {
    like.name = fmt::format("{}-{}", like.group, index);
    nodes.push_back(like);
  }
}

void choose_cluster(Findings& findings, const Selection& selection, const Demand& demand, Scenario& scenario) {
  scenario.events = findings.events;
  replay_history(findings, selection, scenario);
  if (!scenario.nodes.empty() || !scenario.events.empty()) return;
  if (findings.guessed_nodes.empty()) return assume_nodes(findings, demand, scenario);

  ImportNotes unheard;
  scenario.nodes = roster_of(findings.guessed_nodes, unheard).live();
  for (NodeSpec& node : scenario.nodes) node.size = with_room_for_largest(node.size, demand);
  findings.notes.assumed(
      fmt::format("{} from the hosts and totals that the files mention, each large enough for any container: no file "
                  "lists the nodes",
                  count_of(std::ssize(scenario.nodes), "node")));
}

}  // namespace fairway
