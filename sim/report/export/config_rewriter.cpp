#include "sim/report/export/config_rewriter.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/settings/keys.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr const char* kEmptyConfig = "<?xml version=\"1.0\"?>\n<configuration>\n</configuration>\n";

}  // namespace

std::string new_config(const Properties& properties) {
  std::vector<XmlChange> changes;
  for (const auto& [key, property] : properties.entries())
    changes.push_back({key, property.value, XmlChange::Place::kAtEnd});
  return apply_splices(kEmptyConfig, plan_xml_changes(kEmptyConfig, changes).value_or(std::vector<Splice>{}));
}

ConfigRewriter::ConfigRewriter(const Scenario& scenario, std::optional<ConfigPart> part)
    : scenario_{scenario}, part_{part} {
  const std::vector<std::string>& paths = scenario.config_files;
  const auto can_be_read_again = [](const std::string& path) { return std::filesystem::is_regular_file(path); };
  if (paths.empty() || !std::ranges::all_of(paths, can_be_read_again)) return;

  // The file to edit is the one that says most about queues.
  std::vector<std::vector<ConfigEntry>> entries;
  std::vector<std::ptrdiff_t> queue_settings;
  for (const std::string& path : paths) {
    files_.push_back({path, ConfigBytes{}.read(path, {})});
    entries.push_back(load_config_files({path}, {}).entries);
    queue_settings.push_back(std::ranges::count_if(entries.back(), [&](const ConfigEntry& entry) {
      return part == ConfigPart::kSite ? part_of(entry.key) == part : short_key(entry.key) != entry.key;
    }));
    const bool has_queues =
        std::ranges::any_of(entries.back(), [](const ConfigEntry& entry) { return short_key(entry.key) != entry.key; });
    if (part == ConfigPart::kSite && has_queues) queue_settings.back() = 0;
  }
  edited_ = std::ranges::max_element(queue_settings) - queue_settings.begin();
  if ((part && queue_settings[edited_] == 0) || !plan_xml_changes(files_[edited_].bytes, {})) {
    files_.clear();
    return;
  }
  stated_ = read_with(files_[edited_].bytes);
  for (std::size_t index = 0; index < paths.size(); ++index) {
    for (const ConfigEntry& entry : entries[index]) {
      if (part) continue;
      const bool is_later = index > edited_;
      if (is_later || (entry.is_final && entry.origin.file != paths[edited_])) fixed_keys_.insert(entry.key);
    }
  }
}

Properties ConfigRewriter::read_with(const std::string& text) const {
  std::vector<ConfigText> files = files_;
  files[edited_].bytes = text;
  Properties properties = read_config_texts(files, {});
  expand_variables(properties);
  return properties;
}

XmlChange::Place ConfigRewriter::place_for(const std::string& key) const {
  const Property* stated = stated_.find(key);
  if (stated == nullptr) return XmlChange::Place::kWithQueue;
  return stated->origin.file == files_[edited_].path ? XmlChange::Place::kInPlace : XmlChange::Place::kAtEnd;
}

TunedConfig ConfigRewriter::rewrite(const Assignments& changes, const Warn& warn) const {
  Properties wanted = scenario_.properties;
  for (const auto& [key, value] : changes) wanted.set(key, value);
  const auto belongs = [&](const std::string& key) { return part_of(key) == part_.value_or(ConfigPart::kScheduler); };
  if (files_.empty()) {
    for (const auto& entry : scenario_.properties.entries()) {
      if (part_ && !belongs(entry.first)) wanted.unset(entry.first);
    }
    return {.text = new_config(wanted)};
  }
  for (const auto& entry : changes) {
    if (!belongs(entry.first))
      warn({{}, entry.first + " belongs in yarn-site.xml", "'fairway export' writes each file apart"});
  }

  const auto& [path, original] = files_[edited_];
  for (const auto& [key, property] : scenario_.properties.entries()) {
    const Property* stated = stated_.find(key);
    const bool is_laid_over = stated == nullptr || stated->origin.file != property.origin.file;
    if (!is_laid_over || !key.starts_with(kCapacityPrefix)) continue;
    if (changes.contains(key)) {
      warn({property.origin, short_key(key) + " is set here, which would win over its tuned value", "remove it here"});
    }
  }

  // Reading the result back also finds the values that follow a changed one through ${…}. They are then written out.
  std::vector<XmlChange> edits;
  std::vector<Splice> splices;
  for (std::size_t edited = 0;; edited = edits.size()) {
    const std::string text = apply_splices(original, splices);
    const Properties read = read_with(text);
    for (const auto& [key, property] : wanted.entries()) {
      const Property* found = read.find(key);
      if ((!belongs(key) && !changes.contains(key)) || fixed_keys_.contains(key)) continue;
      if (strip_blanks(found != nullptr ? found->value : "") == strip_blanks(property.value)) continue;
      if (std::ranges::count(edits, key, &XmlChange::key) > 0) {
        if (changes.contains(key))
          throw InputError{{path}, "cannot write " + key + " so that it takes effect", "add --lock " + short_key(key)};
        continue;
      }
      edits.push_back({key, property.value, place_for(key)});
    }
    if (edits.size() == edited) {
      const std::string hunks = describe_splices(original, splices);
      return {path, text, hunks.empty() ? "" : fmt::format("--- {0}\n+++ {0}\n{1}", path, hunks)};
    }
    splices = plan_xml_changes(original, edits).value_or(splices);
  }
}

}  // namespace fairway
