#include "sim/report/export/export_forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/experiment/fingerprint.h"
#include "sim/io/text/text.h"
#include "sim/report/export/config_rewriter.h"
#include "sim/scenario/config_files/config_files.h"

namespace fairway {
namespace {

using ExportJson = nlohmann::ordered_json;

constexpr std::pair<ConfigPart, const char*> kPartNames[] = {{ConfigPart::kScheduler, "capacity-scheduler"},
                                                             {ConfigPart::kSite, "yarn-site"}};

/// A site file also names hosts and stores, which a scenario does not keep.
std::map<std::string, std::string> whole_part(const Scenario& scenario, ConfigPart part) {
  std::map<std::string, std::string> values;
  const auto is_file = [](const std::string& path) { return std::filesystem::is_regular_file(path); };
  if (part == ConfigPart::kSite && std::ranges::all_of(scenario.config_files, is_file)) {
    for (const ConfigEntry& entry : load_config_files(scenario.config_files, {}).entries) {
      const bool is_sites = entry.section.empty()
                                ? entry.key.starts_with("yarn.") || entry.origin.file.ends_with("yarn-site.xml")
                                : entry.section == "yarn-site";
      if (entry.value && is_sites && part_of(entry.key) == part) values[entry.key] = *entry.value;
    }
  }
  for (const auto& [key, property] : scenario.properties.entries()) {
    if (part_of(key) == part) values[key] = property.value;
  }
  return values;
}

void add_entry(pugi::xml_node parent, const std::string& key, const std::optional<std::string>& value) {
  pugi::xml_node entry = parent.append_child("entry");
  entry.append_child("key").text() = key.c_str();
  if (value) entry.append_child("value").text() = value->c_str();
}

}  // namespace

ConfigChanges changes_between(const Properties& before, const Properties& after) {
  ConfigChanges changes;
  for (const auto& entry : before.entries()) {
    if (after.find(entry.first) == nullptr) changes[entry.first];
  }
  for (const auto& [key, property] : after.entries()) {
    const Property* old = before.find(key);
    if (old == nullptr || strip_blanks(old->value) != strip_blanks(property.value)) changes[key] = property.value;
  }
  return changes;
}

bool needs_restart(std::string_view key) {
  const auto has = [&](std::string_view word) { return key.find(word) != std::string_view::npos; };
  if (part_of(key) == ConfigPart::kScheduler)
    return has(".resource-calculator") || has(".schedule-asynchronously.") || has(".multi-node-");
  return !has(".monitor.") && !has(".maximum-allocation");
}

std::string mutation_xml(const Properties& before, const Properties& after) {
  const ConfigView old_config{before};
  const ConfigView new_config{after};
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("sched-conf");
  std::map<std::string, pugi::xml_node, std::less<>> params;
  const auto open_queue = [&](const char* action, const std::string& path) {
    pugi::xml_node queue = root.append_child(action);
    queue.append_child("queue-name").text() = path.c_str();
    params[path] = queue.append_child("params");
  };
  // Hadoop keeps the lists of children itself, and removes a queue with all below it.
  for (const std::string& path : old_config.queues()) {
    if (!new_config.has_queue(path) && new_config.has_queue(parent_of(path)))
      root.append_child("remove-queue").text() = path.c_str();
  }
  for (const std::string& path : new_config.queues()) {
    if (!old_config.has_queue(path)) open_queue("add-queue", path);
  }
  ConfigChanges global;
  for (const auto& [key, value] : changes_between(before, after)) {
    if (part_of(key) != ConfigPart::kScheduler) continue;
    const std::string rest = key.substr(kCapacityPrefix.size());
    const std::string path{new_config.deepest_queue(rest)};
    if (old_config.deepest_queue(rest).size() > path.size() || rest == path + ".queues") continue;
    if (path.empty() || path == rest) {
      global[key] = value;
      continue;
    }
    if (!params.contains(path)) open_queue("update-queue", path);
    add_entry(params[path], rest.substr(path.size() + 1), value);
  }
  const pugi::xml_node updates = global.empty() ? pugi::xml_node{} : root.append_child("global-updates");
  for (const auto& [key, value] : global) add_entry(updates, key, value);
  std::ostringstream out;
  document.save(out, "  ");
  return std::move(out).str();
}

std::string emr_json(const Scenario& scenario, bool with_site) {
  ExportJson list = ExportJson::array();
  for (const auto& [part, name] : kPartNames) {
    if (part == ConfigPart::kScheduler || with_site)
      list.push_back({{"Classification", name}, {"Properties", whole_part(scenario, part)}});
  }
  return list.dump(2, ' ', false, ExportJson::error_handler_t::replace) + "\n";
}

std::string ambari_json(const Scenario& scenario, bool with_site) {
  ExportJson list = ExportJson::array();
  const std::string tag = "fairway-" + fingerprint(scenario);  // Ambari refuses a tag that it has seen.
  for (const auto& [part, name] : kPartNames) {
    if (part == ConfigPart::kScheduler || with_site)
      list.push_back({{"type", name}, {"tag", tag}, {"properties", whole_part(scenario, part)}});
  }
  return ExportJson{{"Clusters", {{"desired_config", list}}}}.dump(2, ' ', false,
                                                                   ExportJson::error_handler_t::replace) +
         "\n";
}

}  // namespace fairway
