#include "scheduler/config/admission/mapping_rules.h"

#include <fmt/format.h>

#include <set>

#include "scheduler/config/properties/java_text.h"

namespace fairway {
namespace {

void read_legacy_rules(const PropertyReader& reader, std::string_view name, bool by_app_name,
                       std::vector<MappingRule>& rules) {
  for (const std::string& entry : reader.list(name)) {
    const std::vector<std::string> parts = java::trimmed_parts(entry, ':');
    if (by_app_name ? parts.size() != 2 : parts.size() != 3 || (parts[0] != "u" && parts[0] != "g")) {
      reader.refuse(name, fmt::format("'{}' is not a mapping", entry),
                    by_app_name ? "write each as APP:QUEUE, with commas between"
                                : "write each as u:USER:QUEUE or g:GROUP:QUEUE, with commas between");
    }
    MappingRule rule{.pattern = parts[parts.size() - 2],
                     .target = parts.back(),
                     .title = fmt::format("mapping '{}'", entry),
                     .origin = reader.origin(name)};
    if (by_app_name) {
      rule.match = MappingRule::Match::kApplication;
    } else if (parts[0] == "g") {
      rule.match = MappingRule::Match::kGroup;
    } else if (rule.pattern != "%user") {
      rule.match = MappingRule::Match::kUser;
    }
    rules.push_back(std::move(rule));
  }
}

/// Whether the list of placement plug-ins, if there is one, has the one that reads these rules.
bool rules_are_enabled(const PropertyReader& scheduler) {
  constexpr std::string_view kName = "queue-placement-rules";
  std::vector<std::string> plugins = java::split(scheduler.text(kName).value_or(""), ',');
  std::erase(plugins, "");
  if (std::set(plugins.begin(), plugins.end()).size() != plugins.size())
    scheduler.refuse(kName, "it names a rule twice");
  bool enabled = plugins.empty();
  for (const std::string& plugin : plugins) {
    const bool is_class = plugin.find('.') != std::string::npos;
    if (!is_class && plugin != "user-group" && plugin != "app-name") {
      scheduler.refuse(kName, fmt::format("Hadoop has no rule '{}'", plugin),
                       "use user-group or app-name, without spaces");
    }
    enabled |= !is_class || plugin.ends_with(".CSMappingPlacementRule");
  }
  return enabled;
}

}  // namespace

MappingRules read_mapping_rules(const Properties& properties) {
  const PropertyReader capacity{properties, kCapacityPrefix};
  const PropertyReader scheduler{properties, "yarn.scheduler."};
  MappingRules mappings;
  if (!rules_are_enabled(scheduler)) return mappings;
  mappings.override_named_queue = capacity.boolean("queue-mappings-override.enable", false);
  const std::string format = capacity.text("mapping-rule-format").value_or("legacy");
  if (format == "json") {
    mappings.rules = read_json_mapping_rules(capacity);
  } else if (format == "legacy") {
    read_legacy_rules(capacity, "queue-mappings", false, mappings.rules);
    read_legacy_rules(scheduler, "queue-placement-rules.app-name", true, mappings.rules);
  } else {
    capacity.refuse("mapping-rule-format", "the formats are legacy and json",
                    "write one of the two in lower case, without spaces");
  }
  return mappings;
}

}  // namespace fairway
