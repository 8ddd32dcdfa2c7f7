#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/settings/key_suggestions.h"
#include "sim/analysis/check/rules.h"

namespace fairway {
namespace {

std::string place_of(const ConfigEntry& entry, const ConfigEntry& seen_from) {
  if (entry.origin.file == seen_from.origin.file) return fmt::format("line {}", entry.origin.line);
  return fmt::format("{}:{}", entry.origin.file, entry.origin.line);
}

std::string_view value_of(const ConfigEntry& entry) { return entry.value ? java::trim(*entry.value) : ""; }

void report_repeat(const ConfigEntry& earlier, const ConfigEntry& later, Findings& findings) {
  const std::string there = place_of(earlier, later);
  const bool differs = value_of(earlier) != value_of(later);
  // One file may be meant to override another.
  if (earlier.origin.file != later.origin.file && !(earlier.is_final && differs)) return;
  Diagnostic diagnostic{later.origin, fmt::format("{} repeats {}, with the same value", later.key, there),
                        "remove one of the two"};
  if (differs && earlier.is_final) {
    diagnostic.cause = fmt::format(R"({} stays "{}", not "{}", because {} makes it final)", later.key,
                                   value_of(earlier), value_of(later), there);
    diagnostic.fix = "remove <final> there, or remove this one";
  } else if (differs) {
    diagnostic.cause = fmt::format(R"({} is set again: "{}" here wins over "{}" at {})", later.key, value_of(later),
                                   value_of(earlier), there);
  }
  findings.push_back({FindingKind::kRepeatedKey, later.key, std::move(diagnostic)});
}

void find_repeats(const std::vector<ConfigEntry>& entries, Findings& findings) {
  std::map<std::string_view, const ConfigEntry*> in_force;
  for (const ConfigEntry& entry : entries) {
    if (!bears_on_scheduling(entry.key) || (!entry.value && !entry.is_final)) continue;
    const auto [earlier, is_first] = in_force.try_emplace(entry.key, &entry);
    if (is_first) continue;
    report_repeat(*earlier->second, entry, findings);
    if (!earlier->second->is_final) earlier->second = &entry;
  }
  for (const ConfigEntry& entry : entries) {
    const bool is_root_acl = entry.key == queue_key("root", "acl_submit_applications") ||
                             entry.key == queue_key("root", "acl_administer_queue");
    if (!is_root_acl || entry.value || in_force.contains(entry.key)) continue;
    findings.push_back(
        {FindingKind::kIgnoredValue,
         entry.key,
         {entry.origin, entry.key + " is empty, which Hadoop takes as not set, so it admits everyone to every queue",
          "for nobody, write one space"}});
  }
}

void find_foreign_keys(const std::vector<ConfigEntry>& entries, Findings& findings) {
  bool told_of_hadoop_1 = false;
  for (const ConfigEntry& entry : entries) {
    if (bears_on_scheduling(entry.key)) continue;
    if (entry.key.starts_with("mapred.capacity-scheduler.")) {
      if (std::exchange(told_of_hadoop_1, true)) continue;
      findings.push_back({FindingKind::kUnknownKey,
                          entry.key,
                          {entry.origin, "YARN reads no mapred.capacity-scheduler key; they belong to Hadoop 1",
                           "describe the queues with yarn.scheduler.capacity keys"}});
    } else if (const std::optional<std::string> meant = suggest_for_foreign_key(entry.key)) {
      findings.push_back({FindingKind::kUnknownKey,
                          entry.key,
                          {entry.origin, "Hadoop does not read " + entry.key, "did you mean " + *meant + "?"}});
    }
  }
}

/// The ResourceManager reads these before it opens capacity-scheduler.xml, or without it.
bool needs_yarn_site(std::string_view key) {
  return key == kMonitorsEnabledKey || key == kMonitorPoliciesKey || key == "yarn.acl.enable" ||
         key.starts_with("yarn.scheduler.minimum-allocation-");
}

/// The files that, whatever their names, list the queues and say nothing of hosts, stores or nodes.
std::set<std::string_view> files_of_queues_alone(const std::vector<ConfigEntry>& entries) {
  std::set<std::string_view> files;
  const std::string root_queues = queue_key("root", "queues");
  for (const ConfigEntry& entry : entries) {
    if (entry.key == root_queues && entry.origin.file.ends_with(".xml")) files.insert(entry.origin.file);
  }
  for (const ConfigEntry& entry : entries) {
    if (!bears_on_scheduling(entry.key)) files.erase(entry.origin.file);
  }
  return files;
}

/// The Hadoop file that holds the entry, if it is one that the ResourceManager's own settings do not come from.
std::optional<std::string_view> foreign_home(const ConfigEntry& entry, const std::set<std::string_view>& queue_files) {
  constexpr std::array<std::string_view, 3> kForeign{"capacity-scheduler", "mapred-site", "hdfs-site"};
  const std::string name =
      entry.section.empty() ? std::filesystem::path{entry.origin.file}.filename().string() : entry.section;
  for (const std::string_view home : kForeign) {
    if (name.find(home) != std::string::npos) return home;
  }
  if (name.find("site") == std::string::npos && queue_files.contains(entry.origin.file)) return kForeign.front();
  return {};
}

void find_misplaced(const std::vector<ConfigEntry>& entries, Findings& findings) {
  const std::set<std::string_view> queue_files = files_of_queues_alone(entries);
  std::set<std::pair<std::string_view, std::string_view>> seen_by_hadoop;
  for (const ConfigEntry& entry : entries) {
    if (needs_yarn_site(entry.key) && !foreign_home(entry, queue_files))
      seen_by_hadoop.emplace(entry.key, value_of(entry));
  }
  for (const ConfigEntry& entry : entries) {
    if (!needs_yarn_site(entry.key) || !entry.value || value_of(entry) == site_default(entry.key)) continue;
    const std::optional<std::string_view> home = foreign_home(entry, queue_files);
    if (!home || seen_by_hadoop.contains({entry.key, value_of(entry)})) continue;
    findings.push_back(
        {FindingKind::kMisplacedKey,
         entry.key,
         {entry.origin, fmt::format("Hadoop does not act on {} in {}.xml, although Fairway does", entry.key, *home),
          "move it to yarn-site.xml"}});
  }
}

}  // namespace

void find_in_files(const std::vector<ConfigEntry>& entries, Findings& findings) {
  find_repeats(entries, findings);
  find_foreign_keys(entries, findings);
  find_misplaced(entries, findings);
}

}  // namespace fairway
