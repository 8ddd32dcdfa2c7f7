#include <algorithm>
#include <cctype>

#include "scheduler/config/properties/java_text.h"
#include "sim/io/text/text.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {
namespace {

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Undoes the spelling for shells, where `_` is a dot, `__` an underscore and `___` a hyphen.
std::string unescape_shell_name(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    if (remove_prefix(name, "___")) {
      key += '-';
    } else if (remove_prefix(name, "__")) {
      key += '_';
    } else {
      key += name.front() == '_' ? '.' : name.front();
      name.remove_prefix(1);
    }
  }
  return key;
}

/// Docker images name the file in the variable: `YARN-SITE.XML_key` or `YARN_CONF_key`.
void set_key(ConfigEntry& entry, std::string_view name) {
  constexpr std::string_view kFileSuffix = ".xml_";
  if (const auto suffix = lower_case(name).find(kFileSuffix); suffix != std::string::npos) {
    entry.section = lower_case(name.substr(0, suffix));
    entry.key = name.substr(suffix + kFileSuffix.size());
  } else if (remove_prefix(name, "YARN_CONF_")) {
    entry.section = "yarn-site";
    entry.key = unescape_shell_name(name);
  } else {
    entry.key = name;
    take_file_prefix(entry);
  }
}

std::string_view unquoted(std::string_view value) {
  const std::string_view bare = java::trim(value);
  const bool quoted = bare.size() >= 2 && bare.front() == bare.back() && (bare.front() == '"' || bare.front() == '\'');
  return quoted ? bare.substr(1, bare.size() - 2) : value;
}

std::optional<ConfigEntry> parse_line(std::string_view line, const Origin& origin) {
  const std::string_view content = java::trim(line);
  if (content.starts_with('#') || content.starts_with('!')) return {};
  const auto equals = line.find('=');
  ConfigEntry entry{.origin = origin};
  std::string_view name = java::trim(line.substr(0, equals));
  if (remove_prefix(name, "export ") || remove_prefix(name, "- ")) name = java::trim(name);
  set_key(entry, name);
  const bool is_one_word = entry.key.find_first_of(" \t:") == std::string::npos;
  if (equals == std::string_view::npos || !is_one_word || entry.key.empty()) {
    if (!entry.key.starts_with("yarn.")) return {};  // A title, or a blank line.
    throw InputError{origin, "expected key=value", "put = between the key and its value"};
  }

  // An ACL's leading or only space has meaning, so just the one that mirrors a space before the `=` is dropped.
  std::string_view value = line.substr(equals + 1);
  if (std::isblank(static_cast<unsigned char>(line[equals - 1])) != 0) remove_prefix(value, " ");
  if (const auto last = value.find_last_not_of(" \t"); last != std::string_view::npos)
    value = value.substr(0, last + 1);
  value = unquoted(value);
  if (!value.empty()) entry.value = value;
  return entry;
}

}  // namespace

std::vector<ConfigEntry> parse_config_text(std::string_view text, const std::string& path) {
  std::vector<ConfigEntry> entries;
  for (Origin origin{path, 1}; !text.empty(); ++origin.line) {
    const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
    if (auto entry = parse_line(text.substr(0, length), origin)) entries.push_back(std::move(*entry));
    text.remove_prefix(length);
    remove_prefix(text, "\r");
    remove_prefix(text, "\n");
  }
  if (entries.empty()) {
    throw InputError{{path}, "not a Hadoop config: it is neither XML, JSON nor key=value lines"};
  }
  return entries;
}

}  // namespace fairway
