// A change as text.

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/placement/placements.h"
#include "scheduler/policies.h"
#include "scheduler/base/quantities.h"
#include "sim/io/text/text.h"
#include "sim/scenario/change/scenario_change.h"

namespace fairway {
namespace {

constexpr double kLeastLoad = 0.001;
constexpr double kMostLoad = 1000;

constexpr std::pair<std::string_view, std::optional<std::string> ScenarioChange::*> kWordFields[] = {
    {"policy", &ScenarioChange::policy},
    {"placement", &ScenarioChange::placement},
    {"release", &ScenarioChange::release},
    {"scheduling", &ScenarioChange::scheduling}};

/// These have flags of their own.
bool is_word_field(std::string_view key) {
  return std::ranges::any_of(kWordFields, [&](const auto& field) { return field.first == key; });
}

}  // namespace

ScenarioChange ScenarioChange::of(const Assignments& assignments, const Origin& origin) {
  ScenarioChange change;
  for (const auto& [key, value] : assignments) change.assign(key, value, origin);
  return change;
}

bool ScenarioChange::has_field(std::string_view key) {
  return key == "load" || key == "seed" || key == "jitter" || key.starts_with(kNodesPrefix) ||
         is_word_field(key);
}

void ScenarioChange::assign(const std::string& key, const std::string& value, const Origin& origin) {
  if (!has_field(key)) return set.set(key, value, origin);
  const auto require = [&](bool holds, const std::string& wanted) {
    if (!holds) throw InputError{origin, fmt::format("{} is '{}', which is not {}", key, value, wanted)};
  };
  for (const auto& [name, field] : kWordFields) {
    if (key == name) this->*field = lower_case(value);
  }
  const std::int64_t whole = parse_whole(value).value_or(-1);
  if (key == "policy") {
    policy_named(lower_case(value), origin);
  } else if (key == "placement") {
    find_placement(lower_case(value));
  } else if (key == "release") {
    Release::named(value, origin);
  } else if (key == "scheduling") {
    scheduling_named(value, origin);
  } else if (key == "load") {
    load = parse_fraction(value);
    require(load >= kLeastLoad && load <= kMostLoad, fmt::format("a factor from {} to {}", kLeastLoad, kMostLoad));
  } else if (key == "seed") {
    require(whole >= 0, "a whole number from 0 up");
    seed = whole;
  } else if (key == "jitter") {
    jitter = parse_time(value);
    require(jitter && *jitter < kForever, "a time");
  } else {
    require(whole >= 0 && whole <= kMostNodes, fmt::format("a number of nodes from 0 to {}", kMostNodes));
    nodes[key.substr(kNodesPrefix.size())] = whole;
  }
}

Assignments ScenarioChange::assignments() const {
  Assignments all;
  for (const auto& [key, property] : set.entries()) all[key] = property.value;
  for (const auto& [name, field] : kWordFields) {
    if (const std::optional<std::string>& word = this->*field) all[std::string{name}] = *word;
  }
  for (const auto& [group, count] : nodes) all[std::string{kNodesPrefix} + group] = std::to_string(count);
  if (load) all["load"] = fmt::format("{}", *load);
  if (seed) all["seed"] = std::to_string(*seed);
  if (jitter) all["jitter"] = spell_time(*jitter);
  return all;
}

std::string ScenarioChange::flags() const {
  std::string text;
  for (const std::string& file : config_files.value_or(std::vector<std::string>{})) text += " --config " + file;
  for (const auto& [key, value] : assignments()) {
    if (!is_word_field(key)) text += fmt::format(" --set {}={}", key, value);
  }
  if (!take_from.empty()) text += " --take-from " + take_from;
  for (const auto& [name, field] : kWordFields) {
    if (const std::optional<std::string>& word = this->*field) text += fmt::format(" --{} {}", name, *word);
  }
  return text;
}

}  // namespace fairway
