#include "sim/scenario/reading/cluster_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <unordered_map>

#include "sim/scenario/reading/app_list.h"
#include "sim/scenario/reading/device_keys.h"
#include "sim/scenario/reading/scheduler_reader.h"
#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kClusterKeys[] = {"nodes", "heartbeat", "heartbeat-seed", "shared-labels", "gpu-release"};
constexpr std::string_view kNodeKeys[] = {"name",  "count",     "memory",    "vcores",    "gpus", "rack",
                                          "label", "resources", "gpu-model", "gpu-links", "block"};
constexpr std::string_view kEventKeys[] = {"at",       "remove-node", "add-node",          "set",
                                           "kill-app", "fail-gpu",    "fail-store-writes", "restart-node"};
constexpr Millis kLongestHeartbeat = 86'400'000;

}  // namespace

void ClusterReader::read_cluster(const YamlNode& map) {
  map.check_keys("'cluster'", kClusterKeys);
  if (const auto* field = map.find("heartbeat")) {
    scenario_.heartbeat_ms = field->time();
    if (scenario_.heartbeat_ms < 1 || scenario_.heartbeat_ms > kLongestHeartbeat)
      field->fail_expecting("from 1ms to 1d");
  }
  if (const auto* field = map.find("heartbeat-seed")) {
    scenario_.heartbeat_seed = field->whole(0, std::numeric_limits<std::int64_t>::max());
  }
  if (const auto* field = map.find("gpu-release")) scenario_.gpu_release = field->finite_time();
  if (const auto* field = map.find("shared-labels")) scenario_.shared_labels = field->names();

  const auto* groups = map.find("nodes");
  if (groups == nullptr) return;
  std::vector<int> lines;
  for (const YamlNode* group : groups->items()) {
    read_group(*group, scenario_.nodes);
    lines.resize(scenario_.nodes.size(), group->line);
  }
  std::unordered_map<std::string_view, int> first_lines(lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const auto [first, is_new] = first_lines.emplace(scenario_.nodes[index].name, lines[index]);
    if (is_new) continue;
    throw InputError{{scenario_.file, lines[index]},
                     fmt::format("duplicate node name {}, first used on line {}", quote(first->first), first->second),
                     "Give each group of nodes a 'name' of its own."};
  }
}

void ClusterReader::read_group(const YamlNode& map, std::vector<NodeSpec>& nodes) {
  map.check_keys("a node", kNodeKeys);
  NodeSpec node;
  const auto* name = map.find("name");
  node.name = node.group = name == nullptr ? "node" : name->name();
  node.size = sizes_.read(map);
  if (node.size.gpus() % ResourceTypes::kFractionScale != 0) map.fail("a node must have a whole number of GPUs");
  node.label = read_label(map).value_or("");
  if (const auto* field = map.find("rack")) node.rack = field->name();
  if (const auto* field = map.find("block")) {
    node.block = field->name();
    if (map.find("rack") == nullptr) node.rack = node.block;
  }
  if (const auto known = blocks_of_racks_.try_emplace(node.rack, node.block).first; known->second != node.block) {
    const auto describe = [](const std::string& block) { return block.empty() ? "no block" : "block " + quote(block); };
    map.fail(fmt::format("rack {} is in {} here, but in {} before", quote(node.rack), describe(node.block),
                         describe(known->second)),
             "A rack lies in one block. Give racks of different blocks different names.");
  }
  if (const auto* field = map.find("gpu-model")) node.gpu_model = field->name();
  if (const auto* field = map.find("gpu-links"))
    node.gpu_links = read_gpu_links(*field, node.size.gpus() / ResourceTypes::kFractionScale);

  const auto* numbered = map.find("count");
  const std::int64_t count = numbered == nullptr ? 1 : numbered->whole(0, kMostNodes);
  node_count_ += count;
  if (node_count_ > kMostNodes) map.fail(fmt::format("there are more than the limit of {} nodes", kMostNodes));
  for (std::int64_t index = 0; index < count; ++index) {
    if (numbered != nullptr) node.name = fmt::format("{}-{}", node.group, index);
    nodes.push_back(node);
  }
}

void ClusterReader::read_events(const YamlField& list) {
  for (const YamlNode* map : list.items()) scenario_.events.push_back(read_event(*map));
  check_membership();
  check_device_events(scenario_);
}

ScenarioEvent ClusterReader::read_event(const YamlNode& map) {
  map.check_keys("an event", kEventKeys);
  ScenarioEvent event;
  event.origin = map.origin();
  event.at = map.require("at", "an event").finite_time();
  if (map.fields.size() == 1) map.fail("this event does nothing", "Add remove-node, add-node, set or kill-app.");
  if (const auto* field = map.find("remove-node")) event.remove_nodes = field->names();
  if (const auto* field = map.find("add-node")) {
    for (const YamlNode* group : field->items()) read_group(*group, event.add_nodes);
  }
  event.devices = read_device_events(map);
  if (const auto* field = map.find("set")) event.set = read_properties(*field);
  if (const auto* field = map.find("kill-app")) {
    const std::string name = field->name();
    event.kill_app = scenario_.workload->find(name);
    if (!event.kill_app) {
      field->fail(fmt::format("'kill-app' names {}, which is no app", quote(name)),
                  suggest_app(name, *scenario_.workload));
    }
  }
  return event;
}

/// Follows the events in time: a node must have joined before it is removed, and have left before it returns.
void ClusterReader::check_membership() const {
  std::vector<const ScenarioEvent*> in_time;
  for (const ScenarioEvent& event : scenario_.events) {
    if (!event.remove_nodes.empty() || !event.add_nodes.empty()) in_time.push_back(&event);
  }
  if (in_time.empty()) return;
  std::ranges::stable_sort(in_time, {}, &ScenarioEvent::at);

  std::map<std::string_view, bool> is_live;
  for (const NodeSpec& node : scenario_.nodes) is_live[node.name] = true;
  for (const ScenarioEvent* event : in_time) {
    for (const std::string& name : event->remove_nodes) {
      if (!is_live.contains(name)) {
        std::vector<std::string> known;
        known.reserve(is_live.size());
        for (const auto& entry : is_live) known.emplace_back(entry.first);
        throw InputError{event->origin, fmt::format("'remove-node' names {}, which is no node by then", quote(name)),
                         suggest(name, known)};
      }
      is_live[name] = false;
    }
    for (const NodeSpec& node : event->add_nodes) {
      if (!std::exchange(is_live[node.name], true)) continue;
      throw InputError{event->origin, fmt::format("'add-node' adds {}, which is in the cluster then", quote(node.name)),
                       "Give the new node another name, or remove the old one first."};
    }
  }
}

}  // namespace fairway
