#include "sim/analysis/sweep/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scheduler/base/quantities.h"
#include "scheduler/base/spelling.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/config/settings/config_view.h"
#include "scheduler/config/settings/take_from.h"
#include "scheduler/config/settings/typed_keys.h"
#include "scheduler/policies.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

[[noreturn]] void refuse(std::string cause, std::string fix = {}) {
  throw InputError{{"--vary"}, std::move(cause), std::move(fix)};
}

[[noreturn]] void refuse_size() {
  refuse(fmt::format("the sweep would have more than the limit of {} runs", Grid::kMostRuns));
}

/// A comma within brackets belongs to the value, as in [memory=4096,vcores=4].
std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> values(1);
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '[') - static_cast<int>(letter == ']');
    if (letter == ',' && depth == 0) {
      values.emplace_back();
    } else {
      values.back() += letter;
    }
  }
  for (std::string& value : values) value = std::string{strip_blanks(value)};
  std::erase(values, "");
  return values;
}

void expand_range(const std::string& text, std::vector<std::string>& values) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = text.find(':', dots);
  const auto first = parse_number(text.substr(0, dots));
  const auto last = parse_number(text.substr(dots + 2, colon - dots - 2));
  const auto step = colon == std::string::npos ? 1 : parse_number(text.substr(colon + 1));
  if (!first || !last || !step || *step <= 0 || *last < *first) {
    refuse("'" + text + "' is not a rising range", "write it as 1..10, or with a step as 0.1..0.5:0.1");
  }
  const double steps = std::floor((*last - *first) / *step + 1e-9);
  if (steps + static_cast<double>(values.size()) >= Grid::kMostRuns) refuse_size();
  if (steps == 0 && *last > *first) refuse("the range '" + text + "' has one value", "give a step, as in 0.1..0.5:0.1");
  for (int taken = 0; taken <= steps; ++taken) values.push_back(spell_number(*first + taken * *step));
}

std::vector<std::string> parse_values(std::string_view text) {
  std::vector<std::string> values;
  for (const std::string& value : split_values(text)) {
    const bool is_range = value.find("..") != std::string::npos && value.find('/') == std::string::npos;
    if (is_range) {
      expand_range(value, values);
    } else {
      values.push_back(value);
    }
  }
  std::set<std::string> seen;
  std::erase_if(values, [&](const std::string& value) { return !seen.insert(value).second; });
  return values;
}

std::string resolve_axis(const std::string& typed, const Scenario& scenario) {
  std::string word = lower_case(typed);
  if (ScenarioChange::has_field(word) && word.find('.') == std::string::npos) return word;
  if (typed.starts_with(ScenarioChange::kLoadPrefix) || typed.starts_with(ScenarioChange::kMovePrefix)) return typed;
  if (word == "seeds") return "seed";
  if (word == "nodes") {
    if (scenario.nodes.empty() || scenario.nodes.front().group != scenario.nodes.back().group) {
      refuse("'nodes' needs a cluster of one group", "name the group, as in nodes.worker=10,20");
    }
    return std::string{ScenarioChange::kNodesPrefix} + scenario.nodes.front().group;
  }
  if (typed.starts_with(ScenarioChange::kNodesPrefix)) {
    nodes_in_group(scenario, typed.substr(ScenarioChange::kNodesPrefix.size()), "--vary");
    return typed;
  }
  if (const auto meant =
          nearest_word(typed, {"policy", "placement", "release", "scheduling", "load", "seed", "nodes"})) {
    refuse("'" + typed + "' is not a property of the scheduler", "did you mean " + *meant + "?");
  }
  // The policy may be varied too, so the settings of each are taken.
  for (const std::string& name : policy_names()) {
    if (auto key = find_key(typed, ConfigView{scenario.properties, policy_named(name).own_settings})) return *key;
  }
  return resolve_key(typed, ConfigView{scenario.properties, policy_named(scenario.policy).own_settings}, "--vary");
}

bool all_arrive_at_start(const Workload& workload) {
  for (std::uint32_t index = 0; index < workload.size(); ++index) {
    if (workload.submit_time(index) > 0) return false;
  }
  return true;
}

void balance_siblings(const Properties& properties, const std::string& donors, Assignments& change) {
  Properties capacities;
  for (const auto& [key, value] : change) {
    if (is_capacity_key(key)) capacities.set(key, value);
  }
  const Properties balanced = take_from(properties, capacities, donors);
  for (const auto& [key, property] : balanced.entries()) change[key] = property.value;
}

}  // namespace

Grid::Grid(const Scenario& scenario, const std::vector<std::string>& assignments, std::string donors, const Warn& warn)
    : properties_{scenario.properties}, donors_{std::move(donors)} {
  std::set<std::string> keys;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    Axis axis{std::string{strip_blanks(std::string_view{assignment}.substr(0, equals))}};
    if (equals != std::string::npos) axis.values = parse_values(assignment.substr(equals + 1));
    if (axis.key.empty() || axis.values.empty()) {
      refuse("'" + assignment + "' is not KEY=VALUES", "write it as root.etl.user-limit-factor=1,2,4");
    }
    axis.key = resolve_axis(axis.key, scenario);
    if (!keys.insert(axis.key).second) refuse(short_key(axis.key) + " is varied twice", "list all its values at once");
    size_ *= axis.values.size();
    if (size_ > kMostRuns) refuse_size();
    for (const std::string& value : axis.values) {
      warn_of_unmodelled(ScenarioChange::of({{axis.key, value}}, {"--vary"}).set, warn);
    }
    if (axis.key == "load" && all_arrive_at_start(*scenario.workload)) {
      warn({{"--vary"}, "every app is submitted at time 0, so the load, a rate of arrival, changes nothing"});
    }
    if (axis.key == "noise") {
      if (axis.values.size() > 1) refuse("a sweep has one kind of noise");
      noise_ = noise_named(axis.values.front(), {"--noise"});
    } else if (axis.key == "seed") {
      seeds_ = std::move(axis.values);
    } else {
      axes_.push_back(std::move(axis));
    }
  }
  if (keys.contains("noise") && seeds_.empty()) refuse("noise needs seeds", "add --seeds 20");
  if (keys.contains("jitter") && seeds_.empty()) refuse("jitter needs seeds", "add --seeds 10");
}

Assignments Grid::at(std::size_t run) const {
  Assignments change;
  if (!seeds_.empty()) change["seed"] = seeds_[run % seeds_.size()];
  if (noise_ != Noise::kJitter) change["noise"] = name_of(noise_);
  run /= runs_per_config();
  for (auto axis = axes_.rbegin(); axis != axes_.rend(); ++axis) {
    change[axis->key] = axis->values[run % axis->values.size()];
    run /= axis->values.size();
  }
  if (!donors_.empty()) balance_siblings(properties_, donors_, change);
  return change;
}

Shard Shard::parse(const std::string& text) {
  if (text.empty()) return {};
  const std::size_t slash = text.find('/');
  const std::int64_t number = parse_whole(text.substr(0, slash)).value_or(0);
  const std::int64_t count = slash == std::string::npos ? 0 : parse_whole(text.substr(slash + 1)).value_or(0);
  if (number < 1 || number > count) {
    throw InputError{{"--shard"}, "'" + text + "' is not a shard", "write it as 2/4; the first is 1/4"};
  }
  return {static_cast<std::size_t>(number - 1), static_cast<std::size_t>(count)};
}

}  // namespace fairway
