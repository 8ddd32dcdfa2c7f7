#include "sim/scenario/reading/device_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "sim/io/files/small_file.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/link_table.h"

namespace fairway {
namespace {

constexpr std::string_view kFailGpuKeys[] = {"node", "device"};
constexpr std::string_view kFailWritesKeys[] = {"node", "count"};
constexpr std::int64_t kMostFailedWrites = 1'000'000;

LinkMatrix parse_inline_table(const YamlField& field) {
  try {
    return parse_link_table(field.text(), {});
  } catch (const InputError& error) {
    field.fail(error.diagnostic().cause, error.diagnostic().fix);
  }
}

LinkMatrix find_links(const YamlField& field, int gpus) {
  if (field.text().find('\n') != std::string_view::npos) return parse_inline_table(field);
  const std::string name = field.name();
  const std::vector<std::string> presets = link_preset_names();
  if (std::ranges::find(presets, lower_case(name)) != presets.end()) {
    if (std::optional<LinkMatrix> links = preset_links(lower_case(name), gpus)) return *links;
    field.fail(fmt::format("a {} does not come with {} GPUs", name, gpus));
  }
  const std::filesystem::path path = std::filesystem::path{field.origin().file}.parent_path() / name;
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    field.fail(fmt::format("'gpu-links' names {}, which is neither a preset nor a file", quote(name)),
               fmt::format("The presets are {}.", fmt::join(presets, ", ")));
  }
  return parse_link_table(read_small_file(path), path);
}

}  // namespace

std::shared_ptr<const LinkMatrix> read_gpu_links(const YamlField& field, std::int64_t gpus) {
  if (gpus < 1 || gpus > LinkMatrix::kMaxDevices) {
    field.fail(
        fmt::format("'gpu-links' is for a node of 1 to {} GPUs, and this one has {}", LinkMatrix::kMaxDevices, gpus));
  }
  auto links = std::make_shared<const LinkMatrix>(find_links(field, static_cast<int>(gpus)));
  if (links->size() != gpus)
    field.fail(fmt::format("the link matrix has {} GPUs, but the node has {}", links->size(), gpus));
  return links;
}

std::vector<DeviceEvent> read_device_events(const YamlNode& event) {
  using Kind = DeviceEvent::Kind;
  std::vector<DeviceEvent> events;
  if (const auto* field = event.find("fail-gpu")) {
    for (const YamlNode* map : field->items()) {
      map->check_keys("'fail-gpu'", kFailGpuKeys);
      events.push_back({Kind::kFailGpu, map->require("node", "'fail-gpu'").name(),
                        static_cast<int>(map->require("device", "'fail-gpu'").whole(0, INT32_MAX))});
    }
  }
  if (const auto* field = event.find("fail-store-writes")) {
    for (const YamlNode* map : field->items()) {
      map->check_keys("'fail-store-writes'", kFailWritesKeys);
      const YamlField* count = map->find("count");
      events.push_back({Kind::kFailStoreWrites, map->require("node", "'fail-store-writes'").name(),
                        count == nullptr ? 1 : static_cast<int>(count->whole(1, kMostFailedWrites))});
    }
  }
  if (const auto* field = event.find("restart-node")) {
    for (std::string& name : field->names()) events.push_back({Kind::kRestartNode, std::move(name)});
  }
  return events;
}

void check_device_events(const Scenario& scenario) {
  if (std::ranges::all_of(scenario.events, [](const ScenarioEvent& event) { return event.devices.empty(); })) return;
  std::set<std::string> names;
  for (const NodeSpec& node : scenario.nodes) names.insert(node.name);
  for (const ScenarioEvent& event : scenario.events) {
    for (const NodeSpec& node : event.add_nodes) names.insert(node.name);
  }
  for (const ScenarioEvent& event : scenario.events) {
    for (const DeviceEvent& action : event.devices) {
      if (names.contains(action.node)) continue;
      throw InputError{event.origin, fmt::format("this event names {}, which is no node", quote(action.node)),
                       suggest(action.node, {names.begin(), names.end()})};
    }
  }
}

}  // namespace fairway
