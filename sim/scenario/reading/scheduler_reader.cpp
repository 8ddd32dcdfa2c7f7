#include "sim/scenario/reading/scheduler_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/policies.h"
#include "sim/io/text/text.h"
#include "sim/scenario/config_files/config_files.h"
#include "sim/scenario/config_files/volcano_config.h"

namespace fairway {
namespace {

constexpr std::string_view kSchedulerKeys[] = {"policy",    "config",  "queues",     "properties", "calculator",
                                               "placement", "release", "scheduling", "volcano"};
constexpr std::string_view kQueueAmounts[] = {"deserved", "guarantee", "capability"};
constexpr std::string_view kCalculators[] = {"dominant", "memory"};

/// The text that Hadoop is given for a YAML value.
std::string property_text(const YamlField& field) {
  const YamlNode& value = *field.value;
  if (value.is_map()) field.fail_expecting("a single value or a list", "Child queues go under 'queues:'; quote JSON.");
  if (value.is_list()) {
    std::string text;
    for (const YamlNode* item : value.items) {
      text.append(text.empty() ? "" : ",").append(YamlField{field.key, item, field.line}.text());
    }
    // Without quotes, an absolute capacity such as [memory=4096,vcores=4] reads as a list.
    return text.find('=') == std::string::npos ? text : "[" + text + "]";
  }
  if (!value.quoted) {
    const std::string word = lower_case(value.text);
    if (word == "yes" || word == "on") return "true";
    if (word == "no" || word == "off") return "false";
  }
  return std::string{value.text};
}

void set_calculator(bool dominant, Origin origin, Properties& properties) {
  properties.set(
      fmt::format("{}resource-calculator", kCapacityPrefix),
      fmt::format("org.apache.hadoop.yarn.util.resource.{}ResourceCalculator", dominant ? "Dominant" : "Default"),
      std::move(origin));
}

void set_friendly_defaults(bool has_queues, Scenario& scenario) {
  Properties& properties = scenario.properties;
  const Origin origin{scenario.file};
  set_calculator(true, origin, properties);
  Resources largest;
  for_each_node(scenario, [&](const NodeSpec& node) { largest = each_max(largest, node.size); });
  const std::int64_t vcores = (largest.vcores() + ResourceTypes::kFractionScale - 1) / ResourceTypes::kFractionScale;
  properties.set("yarn.scheduler.maximum-allocation-mb", std::to_string(largest.memory_mib()), origin);
  properties.set("yarn.scheduler.maximum-allocation-vcores", std::to_string(vcores), origin);
  if (has_queues) return;
  properties.set(fmt::format("{}root.queues", kCapacityPrefix), "default", origin);
  properties.set(fmt::format("{}root.default.capacity", kCapacityPrefix), "100", origin);
}

/// Queues that the files list keep their place, and new ones follow them.
void list_children(const std::string& parent, const YamlField& children, const Warn& warn, Properties& properties) {
  const std::string key = fmt::format("{}{}.queues", kCapacityPrefix, parent);
  const Property* listed = properties.find(key);
  const std::vector<std::string> known = listed == nullptr ? std::vector<std::string>{} : split_list(listed->value);
  const std::set<std::string, std::less<>> is_known{known.begin(), known.end()};
  std::string added;
  for (const YamlField& child : children.fields()) {
    if (child.key.empty() || child.key.find_first_of(".,") != std::string_view::npos) {
      child.fail(fmt::format("{} is not a queue's own name", quote(child.key)),
                 "Leave out 'root.', and put a child under its parent's 'queues:'.");
    }
    if (is_known.contains(child.key)) continue;
    added.append(",").append(child.key);
    if (!warn) continue;
    warn({child.origin(), fmt::format("queue {}.{} is not in the config files, so it is added", parent, child.key),
          suggest(child.key, known)});
  }
  if (added.empty()) return;
  std::string names;
  for (const std::string& name : known) names.append(",").append(name);
  properties.set(key, (names + added).substr(1), children.origin());
}

void set_queues(const std::string& parent, const YamlField& children, const Warn& warn, Properties& properties) {
  list_children(parent, children, warn, properties);
  for (const YamlField& child : children.fields()) {
    const std::string path = fmt::format("{}.{}", parent, child.key);
    if (child.value->is_scalar()) child.fail_expecting("a map of settings, as in {capacity: 50}");
    for (const YamlField& setting : child.fields()) {
      if (setting.key == "queues") {
        set_queues(path, setting, warn, properties);
      } else if (setting.value->is_map() && std::ranges::count(kQueueAmounts, setting.key) > 0) {
        for (const YamlField& amount : setting.fields()) {
          for (const YamlField& part : amount.key == "resources" ? amount.fields() : std::span{&amount, 1}) {
            properties.set(fmt::format("{}{}.{}.{}", kCapacityPrefix, path, setting.key, part.key), property_text(part),
                           part.origin());
          }
        }
      } else {
        properties.set(fmt::format("{}{}.{}", kCapacityPrefix, path, setting.key), property_text(setting),
                       setting.origin());
      }
    }
  }
}

/// `queues:`, `calculator:` and `properties:`, in that order.
void apply_inline_settings(const YamlNode& map, bool has_files, const Warn& warn, Properties& properties) {
  const YamlField* queues = map.find("queues");
  if (queues != nullptr) set_queues("root", *queues, has_files ? warn : Warn{}, properties);
  if (const auto* field = map.find("volcano")) properties.override_with(read_volcano_conf(*field->value, warn));
  if (const auto* field = map.find("calculator")) {
    set_calculator(field->one_of(kCalculators) == "dominant", field->origin(), properties);
  }
  if (const auto* field = map.find("properties")) properties.override_with(read_properties(*field));
}

/// The scenario spells its config out, and the command line gives files to try instead. So the files win, and their
/// queue tree, if they have one, replaces the scenario's.
void apply_files_over_inline(const YamlNode& map, const Warn& warn, Scenario& scenario) {
  const Properties from_files = read_config_files(scenario.config_files, warn);
  const std::string of_queues = fmt::format("{}root.", kCapacityPrefix);
  const bool has_tree = from_files.find(of_queues + "queues") != nullptr;
  Properties own;
  apply_inline_settings(map, false, warn, own);
  for (const auto& [key, property] : own.entries()) {
    if (!has_tree || !key.starts_with(of_queues)) scenario.properties.set(key, property.value, property.origin);
  }
  scenario.properties.override_with(from_files);
}

void read_release_and_mode(const YamlNode& map, const ScenarioChange& change, const Warn& warn, Scenario& scenario) {
  if (const auto* field = map.find("release"); field != nullptr && !change.release) {
    scenario.release = Release::named(field->text(), field->origin(), warn);
  }
  if (const auto* field = map.find("scheduling")) {
    scenario.scheduling = scheduling_named(field->text(), field->origin());
    if (!change.release && !change.scheduling) check_scheduling(scenario, field->origin());
  }
}

/// The list may have been joined from several parts of a scenario.
std::string file_naming(const YamlField& list, const std::string& name) {
  for (const YamlNode* item : list.items()) {
    if (item->text == name) return *item->file;
  }
  return *list.value->file;
}

/// The file of the same name, or else the one that sets most of the same keys. One that is like none is added.
void replace_config_file(const std::string& path, std::vector<std::string>& files) {
  const auto name_of = [](const std::string& file) { return std::filesystem::path{file}.filename(); };
  auto like = std::ranges::find(files, name_of(path), name_of);
  if (like == files.end() && std::filesystem::is_regular_file(path)) {
    const Properties own = read_config_files({path}, {});
    std::ptrdiff_t most = 0;
    for (auto file = files.begin(); file != files.end(); ++file) {
      const Properties other = read_config_files({*file}, {});
      const auto shared =
          std::ranges::count_if(other.entries(), [&](const auto& entry) { return own.find(entry.first) != nullptr; });
      if (shared > std::exchange(most, std::max(most, shared))) like = file;
    }
  }
  if (like == files.end()) return files.push_back(path);
  *like = path;
}

}  // namespace

std::string path_beside(const std::string& scenario_file, const std::string& name, const YamlField& field) {
  const std::filesystem::path path = std::filesystem::path{scenario_file}.parent_path() / name;
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    field.fail(fmt::format("the file {} does not exist", path.string()), "Paths are relative to the scenario file.");
  }
  return path.string();
}

Properties read_properties(const YamlField& map) {
  Properties properties;
  for (const YamlField& field : map.fields())
    properties.set(std::string{field.key}, property_text(field), field.origin());
  return properties;
}

void read_scheduler(const YamlNode& map, const ScenarioChange& change, const Warn& warn, Scenario& scenario) {
  map.check_keys("'scheduler'", kSchedulerKeys);
  if (const auto* field = map.find("policy")) {
    scenario.policy = lower_case(field->name());
    if (!change.policy) policy_named(scenario.policy, field->origin());
  }
  if (const auto* field = map.find("placement")) scenario.placement = lower_case(field->name());
  read_release_and_mode(map, change, warn, scenario);

  const YamlField* config = map.find("config");
  if (change.config_files) {
    scenario.config_files = *change.config_files;
  } else if (config != nullptr) {
    for (const std::string& name : config->names())
      scenario.config_files.push_back(path_beside(file_naming(*config, name), name, *config));
  }
  for (const std::string& file : change.replacing_files) replace_config_file(file, scenario.config_files);
  const YamlField* queues = map.find("queues");
  Properties& properties = scenario.properties;
  if (scenario.config_files.empty()) {
    set_friendly_defaults(queues != nullptr, scenario);
    apply_inline_settings(map, false, warn, properties);
  } else if (config == nullptr) {
    apply_files_over_inline(map, warn, scenario);
  } else {
    properties = read_config_files(scenario.config_files, warn);
    apply_inline_settings(map, true, warn, properties);
  }
  change_scheduler(scenario, change, warn);
}

}  // namespace fairway
