#include "sim/scenario/config_files/config_files.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <system_error>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/properties/variables.h"
#include "sim/io/files/small_file.h"
#include "sim/scenario/config_files/volcano_config.h"

namespace fairway {
namespace {

std::vector<ConfigEntry> parse_any_form(const std::string& path, std::string_view bytes, ConfigBytes& files,
                                        const Warn& warn) {
  InputFile file{path, std::string{bytes}};
  const std::string_view start = java::trim(file.head());
  // XML names its own encoding, so it goes to its parser as bytes. In UTF-16, a mark and zeros stand before its `<`.
  const std::size_t tag = start.find('<');
  if (tag != std::string_view::npos && tag == start.find_first_not_of(std::string_view{"\xFF\xFE\0", 3})) {
    return parse_config_xml(bytes, path, files);
  }
  if (file.head().find('\0') != std::string_view::npos) {
    throw InputError{{path}, "the file is not UTF-8 text: it is binary, or UTF-16", "save it as UTF-8"};
  }
  if (is_volcano_config(file.head())) return parse_volcano_config(read_small_file(file), path, warn);
  const bool is_list = start.starts_with('[') && java::trim(start.substr(1)).find_first_of("{[]") == 0;
  const bool is_commented =
      (start.starts_with("//") || start.starts_with("/*")) && start.find('{') != std::string_view::npos;
  if (start.starts_with('{') || is_list || is_commented) return parse_config_json(file);
  if (is_config_yaml(file.head())) return parse_config_yaml(read_small_file(file), path);
  if (bytes.find("<property") != std::string_view::npos) return parse_config_xml(bytes, path, files);
  const std::string text = read_small_file(file);
  if (java::trim(text).empty()) throw InputError{{path}, "the file is empty"};
  return parse_config_text(text, path);
}

Properties merge(const std::vector<ConfigEntry>& entries) {
  Properties merged;
  std::set<std::string_view> final_keys;
  for (const ConfigEntry& entry : entries) {
    if (entry.value && !final_keys.contains(entry.key)) merged.set(entry.key, *entry.value, entry.origin);
    if (entry.is_final) final_keys.insert(entry.key);
  }
  return merged;
}

std::optional<std::string_view> value_of(const Properties& properties, std::string_view key) {
  if (const Property* property = properties.find(key)) return property->value;
  return {};
}

ConfigFiles load(const std::vector<ConfigText>& texts, ConfigBytes& files, const Warn& warn) {
  ConfigFiles config;
  for (const auto& [path, bytes] : texts) {
    std::vector<ConfigEntry> entries = parse_any_form(path, bytes, files, warn);
    if (warn && std::ranges::none_of(entries, bears_on_scheduling, &ConfigEntry::key)) {
      warn({{path}, "this file has no setting of the CapacityScheduler"});
    }
    std::ranges::move(entries, std::back_inserter(config.entries));
  }

  const Properties merged = merge(config.entries);
  VariableExpander expander{[&](std::string_view key) { return value_of(merged, key); }};
  for (const auto& [key, property] : merged.entries()) {
    if (bears_on_scheduling(key)) config.properties.set(key, expander.expand(key, property), property.origin);
  }
  return config;
}

/// The path is one on the ResourceManager's host, so a file of that name beside the config serves too.
void read_mapping_rule_file(Properties& properties) {
  const PropertyReader scheduler{properties, kCapacityPrefix};
  std::filesystem::path path = scheduler.trimmed("mapping-rule-json-file");
  if (path.empty() || scheduler.trimmed("mapping-rule-format") != "json") return;
  if (!scheduler.text("mapping-rule-json").value_or("").empty()) return;
  const Origin origin = scheduler.origin("mapping-rule-json-file");
  const std::filesystem::path folder = std::filesystem::path{origin.file}.parent_path();
  std::error_code unreadable;
  for (const std::filesystem::path& candidate : {folder / path, path, folder / path.filename()}) {
    if (!std::filesystem::exists(candidate, unreadable)) continue;
    path = candidate;
    break;
  }
  InputFile file{path.string(), ConfigBytes{}.read(path.string(), origin)};
  properties.set(scheduler.key("mapping-rule-json"), std::string{java::trim(read_small_file(file))}, {path.string()});
}

}  // namespace

std::string ConfigBytes::read(const std::string& path, const Origin& named_at) {
  const auto refuse = [&](const std::string& cause) {
    if (named_at.file.empty()) return InputError{{path}, "cannot read this config: " + cause};
    return InputError{named_at, "cannot read " + path + ": " + cause};
  };
  if (files_left_-- == 0) throw refuse("a config may have at most " + std::to_string(kMaxFiles) + " files");
  std::optional<std::string> bytes;
  try {
    bytes = InputFile{path}.all_bytes(bytes_left_);
  } catch (const InputError& error) {
    if (named_at.file.empty() || error.diagnostic().origin.file.empty()) throw;
    throw InputError{named_at, path + ": " + error.diagnostic().cause, error.diagnostic().fix};
  }
  if (!bytes) throw refuse("a config may have at most " + std::to_string(kMaxMib) + " MiB");
  bytes_left_ -= bytes->size();
  return std::move(*bytes);
}

ConfigFiles load_config_files(const std::vector<std::string>& paths, const Warn& warn) {
  ConfigBytes files;
  std::vector<ConfigText> texts;
  texts.reserve(paths.size());
  for (const std::string& path : paths) texts.push_back({path, files.read(path, {})});
  return load(texts, files, warn);
}

Properties read_config_texts(const std::vector<ConfigText>& texts, const Warn& warn) {
  ConfigBytes files;
  return load(texts, files, warn).properties;
}

Properties read_config_files(const std::vector<std::string>& paths, const Warn& warn) {
  return load_config_files(paths, warn).properties;
}

void expand_variables(Properties& properties) {
  VariableExpander expander{[&](std::string_view key) {
    const auto value = value_of(properties, key);
    return value ? value : site_default(key);
  }};
  Properties expanded;
  for (const auto& [key, property] : properties.entries()) {
    if (!first_variable(property.value).empty()) expanded.set(key, expander.expand(key, property), property.origin);
  }
  properties.override_with(expanded);
  read_mapping_rule_file(properties);
}

}  // namespace fairway
