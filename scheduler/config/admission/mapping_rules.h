#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/properties/properties.h"
#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/releases/release.h"

namespace fairway {

/// One rule that sends apps to a queue, from either of Hadoop's two forms.
struct MappingRule {
  enum class Match { kEveryone, kUser, kGroup, kApplication };
  enum class Action { kPlace, kReject, kSetDefault };
  /// What happens when the target is not a leaf that exists or may be created.
  enum class Fallback { kSkip, kReject, kPlaceInDefault };

  Match match = Match::kEveryone;
  std::string pattern;
  Action action = Action::kPlace;
  std::string target;  ///< A queue path, whose parts may be variables such as "%user".
  bool may_create = true;
  Fallback fallback = Fallback::kPlaceInDefault;

  std::string title;  ///< How messages name it.
  Origin origin;
};

struct MappingRules {
  std::vector<MappingRule> rules;
  /// The places in `rules` of those that name one user, group or app outright, by `Match` and that name.
  std::map<std::pair<MappingRule::Match, std::string>, std::vector<std::size_t>> by_name;
  std::vector<std::size_t> for_anyone;  ///< The places of the others.
  bool first_match_decides = false;     ///< See first_match_mapping.h.
  bool override_named_queue = false;    ///< Otherwise they apply only to apps that ask for "default".
};

/// The rules that may match the app, in order. Thousands of rules that name other users cost it nothing.
std::vector<const MappingRule*> rules_for(const MappingRules& mappings, const std::string& user,
                                          std::span<const std::string> groups, const std::string& app);

/// Throws `InputError` for malformed rules. Their targets are checked later, against the queues.
MappingRules read_mapping_rules(const Properties& properties, const Release& release);
/// From `mapping-rule-json`.
std::vector<MappingRule> read_json_mapping_rules(const PropertyReader& capacity);

}  // namespace fairway
