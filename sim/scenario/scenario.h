#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/properties/properties.h"
#include "scheduler/config/releases/release.h"
#include "scheduler/resource/resource_types.h"
#include "sim/scenario/device_spec.h"
#include "sim/scenario/expectation.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

class LinkMatrix;

struct NodeSpec {
  std::string name;
  std::string group;  ///< The `name` in the file, before it was numbered.
  Resources size;
  std::string rack = "default-rack";
  std::string label;
  std::string gpu_model;
  std::shared_ptr<const LinkMatrix> gpu_links;
  std::string block;  ///< The group of racks that its rack is in.
};

/// Its actions happen in the order of these fields.
struct ScenarioEvent {
  Millis at = 0;
  std::vector<std::string> remove_nodes;
  std::vector<NodeSpec> add_nodes;
  std::vector<DeviceEvent> devices;
  Properties set;
  std::optional<std::uint32_t> kill_app;  ///< By index.
  Origin origin;
};

/// A checked scenario: names are unique, references resolve and there are no cycles. Copies share the workload.
struct Scenario {
  std::string file;
  Millis until = kForever;
  ResourceTypes types;

  Millis heartbeat_ms = 1000;
  std::optional<std::uint64_t> heartbeat_seed;  ///< Draws the nodes' phases, and where each pass starts.
  std::vector<NodeSpec> nodes;
  std::vector<std::string> shared_labels;
  Millis gpu_release = 0;  ///< How long an ended container keeps its devices.

  std::string policy = "capacity";
  std::string placement;
  Release release;
  Scheduling scheduling = Scheduling::kHeartbeat;
  std::vector<std::string> config_files;  ///< As they were opened.
  Properties properties;                  ///< Defaults, files, `queues:`, `properties:` and `--set`, merged.
  Properties unexpanded;                  ///< Those that refer to others by `${…}`, as they were written.
  std::string replay_check;               ///< How near an import's replay came to its record, as a sentence.

  UserGroups groups;

  std::string apps_file;  ///< The table that lists the apps, if one does.
  std::shared_ptr<const Workload> workload;
  std::vector<ScenarioEvent> events;  ///< In file order.
  std::vector<Expectation> expectations;
  /// For an hour of each resource type: of a GiB of memory, and of one unit of any other.
  std::optional<std::array<double, kMaxResourceTypes>> prices;
};

/// Visits the nodes at the start, then those that events add.
void for_each_node(auto& scenario, const auto& visit) {
  for (auto& node : scenario.nodes) visit(node);
  for (auto& event : scenario.events) {
    for (auto& node : event.add_nodes) visit(node);
  }
}

}  // namespace fairway
