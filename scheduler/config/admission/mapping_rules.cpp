#include "scheduler/config/admission/mapping_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/releases/differences.h"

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

/// Each kind of mapping is a plug-in of its own, and that for apps is off unless it is listed.
void read_rules_by_plugin(const PropertyReader& capacity, const PropertyReader& scheduler, MappingRules& mappings) {
  std::vector<std::string> plugins = scheduler.list("queue-placement-rules");
  if (plugins.empty()) plugins.emplace_back("user-group");
  for (const std::string& plugin : plugins) {
    if (plugin == "user-group") read_legacy_rules(capacity, "queue-mappings", false, mappings.rules);
    if (plugin == "app-name") read_legacy_rules(scheduler, "queue-placement-rules.app-name", true, mappings.rules);
  }
}

void index_rules(MappingRules& mappings) {
  for (std::size_t place = 0; place < mappings.rules.size(); ++place) {
    const MappingRule& rule = mappings.rules[place];
    const bool is_open = rule.match == MappingRule::Match::kEveryone || rule.pattern.find('%') != std::string::npos;
    (is_open ? mappings.for_anyone : mappings.by_name[{rule.match, rule.pattern}]).push_back(place);
  }
}

}  // namespace

std::vector<const MappingRule*> rules_for(const MappingRules& mappings, const std::string& user,
                                          std::span<const std::string> groups, const std::string& app) {
  std::vector<const MappingRule*> rules;
  const auto add = [&](const std::vector<std::size_t>& places) {
    for (const std::size_t place : places) rules.push_back(&mappings.rules[place]);
  };
  const auto add_named = [&](MappingRule::Match match, const std::string& name) {
    if (const auto entry = mappings.by_name.find({match, name}); entry != mappings.by_name.end()) add(entry->second);
  };
  add(mappings.for_anyone);
  add_named(MappingRule::Match::kUser, user);
  add_named(MappingRule::Match::kApplication, app);
  for (const std::string& group : groups) add_named(MappingRule::Match::kGroup, group);
  std::ranges::sort(rules);
  rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
  return rules;
}

MappingRules read_mapping_rules(const Properties& properties, const Release& release) {
  const PropertyReader capacity{properties, kCapacityPrefix};
  const PropertyReader scheduler{properties, "yarn.scheduler."};
  MappingRules mappings;
  if (!rules_are_enabled(scheduler)) return mappings;
  mappings.override_named_queue = capacity.boolean("queue-mappings-override.enable", false);
  const std::string format =
      release.has(Difference::kNoJsonRules) ? "legacy" : capacity.text("mapping-rule-format").value_or("legacy");
  if (format == "json") {
    mappings.rules = read_json_mapping_rules(capacity);
  } else if (format == "legacy" && release.has(Difference::kFirstMappingDecides)) {
    mappings.first_match_decides = true;
    read_rules_by_plugin(capacity, scheduler, mappings);
  } else if (format == "legacy") {
    read_legacy_rules(capacity, "queue-mappings", false, mappings.rules);
    read_legacy_rules(scheduler, "queue-placement-rules.app-name", true, mappings.rules);
  } else {
    capacity.refuse("mapping-rule-format", "the formats are legacy and json",
                    "write one of the two in lower case, without spaces");
  }
  index_rules(mappings);
  return mappings;
}

}  // namespace fairway
