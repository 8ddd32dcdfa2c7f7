#include "scheduler/config/properties/java_text.h"
#include "sim/io/documents/json_reader.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {
namespace {

/// Finds properties at any depth, since each tool wraps them differently: as the members of a "properties" object, as
/// members named "yarn.…", or as objects with a name and a value.
class PropertyFinder {
 public:
  /// `name` is the member of its parent that `node` is.
  void visit(const YamlNode& node, std::string_view name) {
    if (name == "properties_attributes") return;  // Ambari lists flags there, under the names of properties.
    const std::size_t first_entry = entries.size();
    Object object{.name = name};
    if (name == "capacity-scheduler" || name.ends_with("-site")) object.section = name;
    for (const YamlNode* item : node.items) visit(*item, "");
    for (const YamlField& field : node.fields) {
      const std::string member{java::trim(field.key)};
      if (field.value->is_scalar()) read_member(member, std::string{field.value->text}, field.origin(), object);
      if (!field.value->is_map() && !field.value->is_list()) continue;
      if (member.starts_with("yarn.")) {
        field.fail("the value of " + member + " is a list or an object", "give it as one string");
      }
      visit(*field.value, member);
    }
    if (!object.pair.key.empty() && object.pair.value) {
      const std::vector<ConfigEntry> meant = cloudera_entries(object.pair);
      entries.insert(entries.end(), meant.begin(), meant.end());
      if (meant.empty()) entries.push_back(std::move(object.pair));
    }
    for (std::size_t index = first_entry; index < entries.size(); ++index) {
      if (entries[index].section.empty()) entries[index].section = object.section;
    }
  }

  std::vector<ConfigEntry> entries;

 private:
  struct Object {
    std::string_view name;
    std::string section;
    ConfigEntry pair;  ///< Filled if the object has a name and a value.
  };

  void read_member(const std::string& member, const std::string& value, const Origin& origin, Object& object) {
    if (member == "capacity-scheduler") {
      add_embedded_text(value, origin);
    } else if (object.name == "properties" || object.name == "Properties" || member.starts_with("yarn.") ||
               member.find(":yarn.") != std::string::npos) {
      // These tools write XML, where an empty value is none.
      entries.push_back({member, value.empty() ? std::nullopt : std::optional{value}, false, origin});
      take_file_prefix(entries.back());
    } else if (member == "type" || member == "Classification" || member == "classification") {
      object.section = value;
    } else if (member == "name" || member == "key") {
      object.pair.key = java::trim(value);
      object.pair.origin = origin;
    } else if (member == "value") {
      object.pair.value = value;
    } else if (member == "isFinal") {
      object.pair.is_final = value == "true";
    }
  }

  /// Ambari may give the whole scheduler config as one string of `key=value` lines.
  void add_embedded_text(const std::string& text, const Origin& origin) {
    if (text.find('=') == std::string::npos) return;
    for (ConfigEntry& entry : parse_config_text(text, origin.file)) {
      entry.origin = origin;
      entries.push_back(std::move(entry));
    }
  }
};

}  // namespace

std::vector<ConfigEntry> parse_config_json(InputFile& file) {
  PropertyFinder finder;
  JsonReader{[&](const YamlNode& object) { finder.visit(object, ""); }}.read(file);
  return std::move(finder.entries);
}

}  // namespace fairway
