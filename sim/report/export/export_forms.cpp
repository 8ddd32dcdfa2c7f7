#include "sim/report/export/export_forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include <sstream>

#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/experiment/fingerprint.h"
#include "sim/io/documents/xml_writer.h"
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

void write_entries(XmlWriter& xml, const char* list, const ConfigChanges& entries) {
  xml.open(list);
  for (const auto& [key, value] : entries) {
    xml.open("entry").element("key", key);
    if (value) xml.element("value", *value);
    xml.close();
  }
  xml.close();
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
  std::map<std::string, ConfigChanges> by_queue;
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
    by_queue[path][rest.substr(path.size() + 1)] = value;
  }
  XmlWriter xml;
  xml.open("sched-conf");
  // Hadoop keeps the lists of children itself, and removes a queue with all below it.
  for (const std::string& path : old_config.queues()) {
    if (!new_config.has_queue(path) && new_config.has_queue(parent_of(path))) xml.element("remove-queue", path);
  }
  for (const std::string& path : new_config.queues()) {
    const bool is_new = !old_config.has_queue(path);
    if (!is_new && !by_queue.contains(path)) continue;
    xml.open(is_new ? "add-queue" : "update-queue").element("queue-name", path);
    write_entries(xml, "params", by_queue[path]);
    xml.close();
  }
  if (!global.empty()) write_entries(xml, "global-updates", global);
  return xml.finish();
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
