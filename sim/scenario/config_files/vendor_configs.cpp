// The spellings that vendors give to Hadoop's properties.

#include <algorithm>
#include <sstream>
#include <utility>

#include "sim/io/documents/yaml_reader.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {
namespace {

constexpr std::pair<std::string_view, std::string_view> kDataprocFiles[] = {
    {"capacity-scheduler:", "capacity-scheduler"}, {"yarn:", "yarn-site"}};

constexpr std::pair<std::string_view, std::string_view> kClouderaNames[] = {
    {"yarn_scheduler_minimum_allocation_mb", "yarn.scheduler.minimum-allocation-mb"},
    {"yarn_scheduler_minimum_allocation_vcores", "yarn.scheduler.minimum-allocation-vcores"},
    {"yarn_scheduler_maximum_allocation_mb", "yarn.scheduler.maximum-allocation-mb"},
    {"yarn_scheduler_maximum_allocation_vcores", "yarn.scheduler.maximum-allocation-vcores"},
    {"yarn_resourcemanager_scheduler_class", "yarn.resourcemanager.scheduler.class"},
    {"yarn_acl_enable", "yarn.acl.enable"},
    {"yarn_admin_acl", "yarn.admin.acl"}};

void collect_properties(const YamlNode& node, std::string section, std::vector<ConfigEntry>& entries) {
  for (const YamlField& field : node.fields) {
    if (field.key == "Classification" || field.key == "classification") section = field.value->text;
  }
  for (const YamlNode* item : node.items) collect_properties(*item, section, entries);
  for (const YamlField& field : node.fields) {
    ConfigEntry entry{.key = std::string{field.key}, .origin = field.origin(), .section = section};
    take_file_prefix(entry);
    if (!entry.key.starts_with("yarn.")) {
      collect_properties(*field.value, section, entries);
      continue;
    }
    if (!field.value->is_null() && !field.text().empty()) entry.value = field.text();
    entries.push_back(std::move(entry));
  }
}

}  // namespace

void take_file_prefix(ConfigEntry& entry) {
  for (const auto& [prefix, file] : kDataprocFiles) {
    if (!entry.key.starts_with(prefix)) continue;
    entry.key.erase(0, prefix.size());
    entry.section = file;
  }
}

bool is_config_yaml(std::string_view head) {
  const auto has = [&](std::string_view sign) { return head.find(sign) != std::string_view::npos; };
  const bool is_scenario = has("\ncluster:") || head.starts_with("cluster:");
  return !is_scenario && (has("Classification: ") || has("classification: ") || has("softwareConfig:"));
}

std::vector<ConfigEntry> parse_config_yaml(std::string_view text, const std::string& path) {
  std::istringstream input{std::string{text}};
  YamlReader yaml{input, path};
  std::vector<ConfigEntry> entries;
  while (const YamlNode* document = yaml.next_document()) collect_properties(*document, "", entries);
  return entries;
}

std::vector<ConfigEntry> cloudera_entries(const ConfigEntry& setting) {
  const std::string value = setting.value.value_or("");
  for (const auto& [name, key] : kClouderaNames) {
    if (setting.key == name) return {{std::string{key}, value, false, setting.origin, "yarn-site"}};
  }
  const bool is_whole_file = setting.key == "resourcemanager_capacity_scheduler_configuration";
  if (!is_whole_file && !setting.key.ends_with("_safety_valve")) return {};
  const std::size_t first = value.find("<property");
  const std::size_t last = value.rfind("</property>");
  if (first == std::string::npos || last == std::string::npos || last < first) return {};
  ConfigBytes files;
  std::vector<ConfigEntry> entries =
      parse_config_xml("<configuration>" + value.substr(first, last - first) + "</property></configuration>",
                       setting.origin.file, files);
  for (ConfigEntry& entry : entries) entry.origin = setting.origin;
  return entries;
}

}  // namespace fairway
