#include "sim/cli/options/check_input.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "sim/io/files/input_file.h"
#include "sim/io/text/text.h"
#include "sim/scenario/config_files/config_entry.h"
#include "sim/scenario/config_files/volcano_config.h"
#include "sim/scenario/unmodelled.h"

namespace fairway {
namespace {

constexpr const char* kClusterFlag = "--cluster";
constexpr const char* kClusterExample = "write it as count=20,memory=128Gi,vcores=32, or name a scenario file";

/// By its name or, failing that, by an early `cluster:` or `apps:`, which no form of config has.
bool is_scenario(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path{path}.extension().string());
  const bool is_yaml = extension == ".yaml" || extension == ".yml";
  // A pipe can be read only once.
  if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable)) return is_yaml;
  const std::string start = "\n" + std::string{InputFile{path}.head()};
  if (is_config_yaml(start) || is_volcano_config(start)) return false;
  return is_yaml || std::ranges::any_of(std::initializer_list<const char*>{"\ncluster:", "\napps:", "\"nodes\":"},
                                        [&](const char* key) { return start.find(key) != std::string::npos; });
}

Scenario read_node_group(const std::string& group, const ScenarioChange& overrides, const Warn& warn) {
  std::string fields;
  for (const std::string& field : split_list(group)) {
    const std::vector<std::string> sides = split_list(field, "=");
    if (sides.size() != 2 || field.find_first_of("{}[]:#\"'\n") != std::string::npos) {
      throw InputError{{kClusterFlag}, fmt::format("'{}' is not KEY=VALUE", field), kClusterExample};
    }
    fields += fmt::format("{}: {}, ", sides[0], sides[1]);
  }
  try {
    return read_scenario_text("cluster: {nodes: [{" + fields + "}]}", overrides, warn, kClusterFlag);
  } catch (const InputError& error) {
    Diagnostic diagnostic = error.diagnostic();
    if (diagnostic.origin.file == kClusterFlag) diagnostic.origin.line = 0;
    throw InputError{diagnostic};
  }
}

Scenario read_cluster(const std::string& argument) {
  if (std::error_code unreadable; std::filesystem::exists(argument, unreadable)) return read_scenario_file(argument);
  if (argument.find("memory") == std::string::npos) {
    throw InputError{
        {kClusterFlag}, "'" + argument + "' is neither a file nor nodes with their memory", kClusterExample};
  }
  return read_node_group(argument, {}, {});
}

void add_nodes(const Scenario& source, Scenario& target) {
  std::vector<std::size_t> slots(source.types.size());
  for (std::size_t type = 0; type < slots.size(); ++type) {
    if (!source.types.is_declared(type)) continue;
    const std::optional<std::size_t> slot = type < kGpus ? type : target.types.declare(source.types.name(type));
    if (!slot)
      throw InputError{{kClusterFlag}, fmt::format("there are more than {} resource types", kMaxResourceTypes)};
    slots[type] = *slot;
  }
  for (const NodeSpec& original : source.nodes) {
    NodeSpec& node = target.nodes.emplace_back(original);
    node.name = fmt::format("node-{}", target.nodes.size());
    node.size = {};
    for (std::size_t type = 0; type < slots.size(); ++type) {
      node.size[slots[type]] += original.size[type] * target.types.scale(slots[type]) / source.types.scale(type);
    }
  }
  target.shared_labels.insert(target.shared_labels.end(), source.shared_labels.begin(), source.shared_labels.end());
}

Scenario read_bare_config(const std::vector<std::string>& files, ScenarioChange overrides, const Warn& warn) {
  std::vector<std::string> config_files = files;
  if (overrides.config_files)
    config_files.insert(config_files.end(), overrides.config_files->begin(), overrides.config_files->end());
  overrides.config_files = config_files;
  // A scenario needs a node, which then makes way for the real cluster or for none.
  Scenario scenario = read_node_group("memory=1Gi,vcores=1", overrides, warn);
  scenario.nodes.clear();
  scenario.file = files.front();
  return scenario;
}

}  // namespace

CheckInput read_check_input(const std::vector<std::string>& files, const std::vector<std::string>& cluster,
                            ScenarioChange overrides, const Warn& warn) {
  const auto scenario_file = std::ranges::find_if(files, is_scenario);
  const bool is_bare = scenario_file == files.end();
  if (!is_bare && files.size() > 1) {
    throw InputError{
        {*scenario_file},
        "a scenario is checked alone",
        "to try it with other config files, give each with --config; to take only its nodes, give it with --cluster"};
  }
  CheckInput input{is_bare ? read_bare_config(files, std::move(overrides), warn)
                           : read_scenario_file(*scenario_file, overrides, warn),
                   !is_bare || !cluster.empty()};
  warn_of_unmodelled(input.scenario, warn);
  if (!cluster.empty()) {
    input.scenario.nodes.clear();
    input.scenario.events.clear();
    for (const std::string& argument : cluster) add_nodes(read_cluster(argument), input.scenario);
  }
  return input;
}

}  // namespace fairway
