// A change as text.

#include <fmt/format.h>

#include <algorithm>

#include <fmt/ranges.h>
#include "scheduler/base/quantities.h"
#include "scheduler/placement/placements.h"
#include "scheduler/policies.h"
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
  return key == "load" || key == "seed" || key == "jitter" || key == "noise" || key == "slice" || key == "only" ||
         key.starts_with(kLoadPrefix) || key.starts_with(kMovePrefix) || key.starts_with(kNodesPrefix) ||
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
  } else if (key.starts_with(kLoadPrefix)) {
    const std::optional<double> factor = parse_fraction(value);
    require(factor && *factor <= kMostLoad, fmt::format("a factor from 0 to {}", kMostLoad));
    edits.queue_loads[key.substr(kLoadPrefix.size())] = factor.value_or(1);
  } else if (key.starts_with(kMovePrefix)) {
    require(!value.empty(), "a queue");
    edits.moved_users[key.substr(kMovePrefix.size())] = value;
  } else if (key == "only") {
    edits.only_queues = split_list(value, ",+");
    require(!edits.only_queues.empty(), "a queue");
  } else if (key == "slice") {
    const std::vector<std::string> ends = split_list(
        value.find("..") == std::string::npos ? value : std::string{value}.replace(value.find(".."), 2, "-"), "-");
    const Millis from = ends.size() == 2 ? parse_time(ends[0]).value_or(kForever) : kForever;
    const Millis to = ends.size() == 2 ? parse_time(ends[1]).value_or(0) : 0;
    require(from < to, "a span of time such as 8h-12h");
    edits.slice = {from, to};
  } else if (key == "noise") {
    noise = noise_named(value, origin);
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
  if (noise) all["noise"] = name_of(*noise);
  for (const auto& [user, queue] : edits.moved_users) all[std::string{kMovePrefix} + user] = queue;
  for (const auto& [queue, factor] : edits.queue_loads)
    all[std::string{kLoadPrefix} + queue] = fmt::format("{}", factor);
  if (!edits.only_queues.empty()) all["only"] = fmt::format("{}", fmt::join(edits.only_queues, "+"));
  if (edits.slice) all["slice"] = spell_time(edits.slice->first) + "-" + spell_time(edits.slice->second);
  return all;
}

std::string ScenarioChange::flags() const {
  std::string text;
  for (const std::string& file : config_files.value_or(std::vector<std::string>{})) text += " --config " + file;
  for (const std::string& file : replacing_files) text += " --replace-config " + file;
  for (const std::string& file : added_files) text += " --add " + file;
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
