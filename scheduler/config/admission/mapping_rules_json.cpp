#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>

#include "scheduler/config/admission/mapping_rules.h"
#include "scheduler/config/properties/java_text.h"

namespace fairway {
namespace {

constexpr std::string_view kProperty = "mapping-rule-json";

struct PlacingPolicy {
  std::string_view name;
  std::string_view target;  ///< Under the rule's `parentQueue`.
};
constexpr std::array<PlacingPolicy, 6> kPoliciesWithParent{{
    {"user", "%user"},
    {"primaryGroup", "%primary_group"},
    {"secondaryGroup", "%secondary_group"},
    {"primaryGroupUser", "%primary_group.%user"},
    {"secondaryGroupUser", "%secondary_group.%user"},
    {"applicationName", "%application"},
}};

class RuleReader {
 public:
  RuleReader(const PropertyReader& capacity, const nlohmann::json& json, std::size_t number)
      : capacity_{capacity}, json_{json} {
    rule_.title = fmt::format("mapping rule {}", number);
    rule_.origin = capacity.origin(kProperty);
  }

  MappingRule read() {
    if (!json_.is_object()) refuse("is not an object");
    read_match();
    read_action();
    read_fallback();
    return rule_;
  }

 private:
  void read_match() {
    const std::string type = required("type");
    rule_.pattern = required("matches");
    if (rule_.pattern.empty()) refuse("has an empty \"matches\"", "use \"*\" for every user");
    if (type == "user") {
      rule_.match = rule_.pattern == "*" ? MappingRule::Match::kEveryone : MappingRule::Match::kUser;
    } else if (type == "group") {
      if (rule_.pattern == "*") refuse("cannot match every group", "give it the type user");
      rule_.match = MappingRule::Match::kGroup;
    } else if (type == "application") {
      rule_.match = MappingRule::Match::kApplication;
    } else {
      refuse(fmt::format("has the unknown type '{}'", type), "use user, group or application");
    }
  }

  void read_action() {
    const std::string policy = required("policy");
    const std::string create = java::to_lower(optional("create").value_or("true"));
    if (create != "true" && create != "false" && !create.empty() && !java::parse_long(create))
      refuse("needs true or false for \"create\"");
    rule_.may_create = create != "false" && create != "0";
    if (const auto* known = std::ranges::find(kPoliciesWithParent, policy, &PlacingPolicy::name);
        known != kPoliciesWithParent.end()) {
      const std::optional<std::string> parent = optional("parentQueue");
      rule_.target = parent ? fmt::format("{}.{}", *parent, known->target) : std::string{known->target};
    } else if (policy == "specified") {
      rule_.target = "%specified";
    } else if (policy == "custom") {
      rule_.target = required("customPlacement");
    } else if (policy == "defaultQueue") {
      rule_.target = "%default";
      rule_.may_create = false;
    } else if (policy == "setDefaultQueue") {
      rule_.action = MappingRule::Action::kSetDefault;
      rule_.target = required("value");
    } else if (policy == "reject") {
      rule_.action = MappingRule::Action::kReject;
    } else {
      refuse(
          fmt::format("has the unknown policy '{}'", policy),
          "use specified, user, primaryGroup, secondaryGroup, primaryGroupUser, secondaryGroupUser, applicationName, "
          "custom, defaultQueue, setDefaultQueue or reject");
    }
  }

  void read_fallback() {
    const std::string fallback = optional("fallbackResult").value_or("skip");
    if (fallback == "skip") {
      rule_.fallback = MappingRule::Fallback::kSkip;
    } else if (fallback == "reject") {
      rule_.fallback = MappingRule::Fallback::kReject;
    } else if (fallback != "placeDefault") {
      refuse(fmt::format("has the unknown fallbackResult '{}'", fallback), "use skip, reject or placeDefault");
    }
  }

  /// Hadoop takes a number or a truth value for its text.
  [[nodiscard]] std::optional<std::string> optional(const char* field) const {
    const auto value = json_.find(field);
    if (value == json_.end() || value->is_null()) return {};
    if (value->is_structured()) refuse(fmt::format("needs a single value for \"{}\"", field));
    return value->is_string() ? value->get<std::string>() : value->dump();
  }

  [[nodiscard]] std::string required(const char* field) const {
    if (std::optional<std::string> value = optional(field)) return *value;
    refuse(fmt::format("lacks \"{}\"", field));
  }

  [[noreturn]] void refuse(std::string_view objection, std::string fix = {}) const {
    throw InputError{rule_.origin, fmt::format("{} in {} {}", rule_.title, capacity_.key(kProperty), objection),
                     std::move(fix)};
  }

  const PropertyReader& capacity_;
  const nlohmann::json& json_;
  MappingRule rule_;
};

}  // namespace

std::vector<MappingRule> read_json_mapping_rules(const PropertyReader& capacity) {
  std::istringstream text{capacity.text(kProperty).value_or("")};
  if (text.view().empty()) {
    if (capacity.trimmed("mapping-rule-json-file").empty()) return {};
    capacity.refuse("mapping-rule-json-file", "that file was not read",
                    fmt::format("put its text in {}", capacity.key(kProperty)));
  }
  nlohmann::json document;
  try {
    text >> document;  // Stops at the end of the first value, as Hadoop does.
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    capacity.refuse(kProperty, fmt::format("it is not JSON:{}", cause.substr(cause.find(']') + 1)));
  }
  if (!document.is_object() || (document.contains("rules") && !document["rules"].is_array())) {
    capacity.refuse(kProperty, "Hadoop needs an object with a list of rules", R"(write it as {"rules": [...]})");
  }
  std::vector<MappingRule> rules;
  for (const nlohmann::json& rule : document["rules"])
    rules.push_back(RuleReader{capacity, rule, rules.size() + 1}.read());
  return rules;
}

}  // namespace fairway
