#include "sim/analysis/experiment/fingerprint.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>
#include <vector>

#include "scheduler/gpu/links.h"
#include "sim/scenario/workload/app_packing.h"

namespace fairway {
namespace {

class Checksum {
 public:
  template <class... Values>
  void add_all(const Values&... values) {
    (add(values), ...);
  }
  [[nodiscard]] uLong sum() const { return sum_; }

 private:
  template <class Value>
  void add(const Value& value) {
    const std::string text = fmt::format("{}", value);
    const std::string framed = fmt::format("{}:{}", text.size(), text);
    sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(framed.data()), framed.size());
  }
  template <class Value>
  void add(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }
  template <class Value>
  void add(const std::vector<Value>& values) {
    add(values.size());
    for (const Value& value : values) add(value);
  }
  void add(const Properties& properties) {
    add(properties.entries().size());
    for (const auto& [key, property] : properties.entries()) add_all(key, property.value);
  }
  void add(const NodeSpec& node) {
    add_all(node.name, node.group, node.rack, node.block, node.label, node.gpu_model);
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) add(node.size[type]);
    for (int from = 0; node.gpu_links && from < node.gpu_links->size(); ++from) {
      for (int to = 0; to < from; ++to) add(node.gpu_links->weight(from, to));
    }
  }
  void add(const DeviceEvent& event) { add_all(static_cast<int>(event.kind), event.node, event.number); }
  void add(const ScenarioEvent& event) {
    add_all(event.at, event.remove_nodes, event.add_nodes, event.devices, event.set, event.kill_app);
  }
  void add(const Expectation& expectation) {
    add_all(name_of(expectation.subject), expectation.name, expectation.measure.key(), expectation.at, expectation.min,
            expectation.max, expectation.is_of_every_app);
  }
  void add(const Workload& workload) {
    add(workload.size());
    for (std::uint32_t index = 0; index < workload.size(); ++index) {
      AppSpec app = workload.app(index);
      app.line = 0;
      std::string bytes;
      pack_app(app, bytes);
      add_all(bytes, app.after);
    }
  }

  uLong sum_ = 0;
};

}  // namespace

std::string fingerprint(const Scenario& scenario) {
  Checksum sum;
  sum.add_all(scenario.until, scenario.heartbeat_ms, scenario.heartbeat_seed, scenario.nodes, scenario.shared_labels,
              scenario.gpu_release, scenario.policy, scenario.placement, scenario.release.name(),
              name_of(scenario.scheduling), scenario.properties, scenario.unexpanded, *scenario.workload,
              scenario.events, scenario.expectations);
  for (std::size_t type = 0; type < scenario.types.size(); ++type) {
    sum.add_all(scenario.types.name(type), scenario.types.is_declared(type), scenario.types.scale(type),
                scenario.prices ? (*scenario.prices)[type] : -1);
  }
  for (const auto& [user, groups] : scenario.groups) sum.add_all(user, groups);
  return fmt::format("{:08x}", sum.sum());
}

std::string version_one_fingerprint(const Scenario& scenario) {
  uLong sum = 0;
  const auto add = [&](std::string_view bytes) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  };
  add("0.1.0\n");
  for (const std::string& path : {scenario.file, scenario.apps_file}) {
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) continue;
    std::ifstream file{path, std::ios::binary};
    for (std::array<char, 1U << 16U> block{}; file.read(block.data(), block.size()).gcount() > 0;) {
      add({block.data(), static_cast<std::size_t>(file.gcount())});
    }
  }
  add(scenario.policy + "\n" + scenario.placement + "\n");
  for (const auto& [key, property] : scenario.properties.entries()) add(fmt::format("{}={}\n", key, property.value));
  for (const NodeSpec& node : scenario.nodes) add(node.name + scenario.types.describe(node.size) + "\n");
  add(std::to_string(scenario.workload->size()) + "\n");
  return std::to_string(sum);
}

}  // namespace fairway
