#include "sim/analysis/tune/knobs.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <numeric>

#include "scheduler/config/properties/property_reader.h"
#include "scheduler/config/releases/unread_settings.h"
#include "scheduler/config/settings/capacity_value.h"
#include "scheduler/config/settings/config_view.h"
#include "scheduler/policies.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

using Kind = Knob::Kind;
using Form = Knob::Form;

constexpr double kSlack = 1e-9;

std::vector<double> multiples(double step, double last) {
  std::vector<double> values;
  for (int count = 1; count * step <= last + kSlack; ++count) values.push_back(count * step);
  return values;
}

/// Reads "40", "3w" or "[memory=40960,vcores=10]", and gives the knob its form. Nothing for any other.
std::optional<double> read_amount(std::string_view text, Knob& knob) {
  const CapacityValue value = parse_capacity(text).value_or(CapacityValue{});
  std::optional<double> memory;
  for (const auto& [unit, amount] : value) {
    if (unit.resource.empty()) {
      knob.form = unit.unit.empty() ? Form::kNumber : Form::kWeight;
      return amount;
    }
    knob.form = Form::kResources;
    if (!unit.unit.empty()) return {};
    if (unit.resource == "memory") {
      memory = amount;
    } else {
      knob.other_resources.emplace_back(unit.resource, amount);
    }
  }
  return memory > 0.0 ? memory : std::nullopt;
}

class KnobFinder {
 public:
  KnobFinder(const Scenario& scenario, const Warn& warn) : scenario_{scenario}, warn_{warn} {
    for_each_node(scenario, [&](const NodeSpec& node) {
      labels_.insert(node.label);
      memory_mib_ += static_cast<double>(node.size.memory_mib());
    });
  }

  std::vector<Knob> run() {
    add_below("root");
    add_choices();
    return std::move(knobs_);
  }

 private:
  [[nodiscard]] bool is_leaf(const std::string& path) const { return config_.children(path).empty(); }
  static Knob named(const std::string& path, const std::string& label, const std::string& setting, Kind kind) {
    return {queue_key(path, setting, label), path, label, kind};
  }

  void add(Knob knob, double today, std::vector<double> ladder) {
    std::erase_if(ladder, [&](double value) { return std::abs(value - today) < kSlack; });
    const auto place = ladder.insert(std::ranges::lower_bound(ladder, today), today);
    knob.today = static_cast<int>(place - ladder.begin());
    knob.lowest = -knob.today;
    knob.highest = static_cast<int>(ladder.size()) - 1 - knob.today;
    knob.ladder = std::move(ladder);
    knobs_.push_back(std::move(knob));
  }

  void add_below(const std::string& parent) {
    const std::vector<std::string> children = config_.child_paths(parent);
    for (const std::string& label : labels_) add_capacities(children, label);
    for (const std::string& child : children) {
      if (is_leaf(child) && !config_.creates_queues(child) && policy_.has_user_limits) add_limits(child);
      add_below(child);
    }
  }

  void add_capacities(const std::vector<std::string>& siblings, const std::string& label) {
    std::vector<std::pair<Knob, double>> members;
    for (const std::string& path : siblings) {
      Knob knob = named(path, label, "capacity", Kind::kCapacity);
      const Property* property = scenario_.properties.find(knob.key);
      if (label.empty()) add_own_settings(path);
      if (property == nullptr) continue;
      add_maximum(path, label);
      const std::optional<double> today = read_amount(property->value, knob);
      if (!today || (knob.form == Form::kResources && !is_leaf(path))) {
        warn_({property->origin, "the capacity of " + path + " is kept as it is",
               "only percentages, weights, and a leaf's absolute resources are tuned"});
      } else if (*today > 0 || (*today == 0 && is_leaf(path))) {  // A parent with none has children that sum to 0.
        members.emplace_back(std::move(knob), *today);
      }
    }
    for (const auto& [knob, today] : members) {
      double sum = 0;
      double count = 0;
      for (const auto& [other, amount] : members) {
        sum += other.form == knob.form ? amount : 0;
        count += other.form == knob.form ? 1 : 0;
      }
      if (sum > 0) add_capacity(knob, today, sum, count);
    }
  }

  /// Steps are about a hundredth of the siblings' sum, and finer where they are many. None goes down to nothing.
  void add_capacity(const Knob& knob, double today, double sum, double siblings) {
    const double wanted = sum / std::max(100.0, 4 * siblings);
    const double step = knob.form == Form::kResources ? std::exp2(std::max(std::ceil(std::log2(wanted)), 0.0))
                                                      : std::pow(10, std::floor(std::log10(wanted * 3)));
    std::vector<double> ladder;
    for (auto count = static_cast<int>(std::ceil(0.5 - today / step)); today + count * step <= sum + kSlack; ++count) {
      ladder.push_back(today + count * step);
    }
    add(knob, today, std::move(ladder));
  }

  void add_maximum(const std::string& path, const std::string& label) {
    Knob knob = named(path, label, "maximum-capacity", Kind::kMaximum);
    const std::optional<double> today = read_amount(config_.text(knob.key), knob);
    if (!today || knob.form == Form::kWeight) return;
    if (knob.form == Form::kNumber) {
      add(knob, *today < 0 ? 100 : *today, multiples(5, 100));
    } else {
      add(knob, *today, multiples(std::exp2(std::ceil(std::log2(std::max(memory_mib_ / 32, 1.0)))), memory_mib_));
    }
  }

  void add_limit(const Knob& knob) {
    std::optional<double> today = parse_number(config_.text(knob.key));
    if (today == -1.0) today = HUGE_VAL;  // No limit.
    const std::optional<KnownKey> known = config_.look_up(knob.key);
    if (!today || !known) return;
    std::vector<double> ladder;
    for (const std::string& value : split_list(known->info->values, " "))
      ladder.push_back(parse_number(value).value_or(*today));
    add(knob, *today, std::move(ladder));
  }

  /// Every other setting for which the policy, or the table of Hadoop's, lists values.
  void add_choices() {
    std::vector<const PropertyInfo*> rows;
    for (const auto table : {config_.own_settings(), property_table()}) {
      for (const PropertyInfo& info : table) {
        // A name such as `accessible-node-labels.<label>.capacity` is a pattern, and no key.
        if (!info.values.empty() && policy_.heeds(info) && info.name.find('<') == std::string_view::npos)
          rows.push_back(&info);
      }
    }
    for (const Knob& knob : knobs_) taken_.insert(knob.key);
    for (const PropertyInfo* info : rows) {
      if (!info->is_of_queue()) add_choice({fmt::format("{}{}", prefix_of(info->scope), info->name), "root"}, *info);
    }
    for (const std::string& path : config_.queues()) {
      for (const PropertyInfo* info : rows) {
        const bool suits = info->scope == PropertyScope::kAnyQueue ? path != "root" || info->name == "ordering-policy"
                           : is_leaf(path)                         ? info->scope == PropertyScope::kLeafQueue
                                                                   : info->scope == PropertyScope::kParentQueue;
        if (suits && !config_.creates_queues(path) && !is_numeric_knob(*info))
          add_choice({queue_key(path, info->name), path}, *info);
      }
    }
  }

  [[nodiscard]] bool is_numeric_knob(const PropertyInfo& info) const {
    return info.name.ends_with("capacity") || info.name == "user-limit-factor" ||
           info.name == "minimum-user-limit-percent" || info.name == "maximum-am-resource-percent" ||
           (info.name == "weight" && policy_.has_masters);
  }

  void add_choice(Knob knob, const PropertyInfo& info) {
    const bool is_of_queues_too = !info.is_of_queue() && config_.look_up(queue_key("root.a", info.name)).has_value();
    if (is_of_queues_too || !taken_.insert(knob.key).second) return;
    const std::string today{strip_blanks(config_.text(knob.key))};
    knob.kind = Kind::kChoice;
    for (std::string word : split_list(info.values, " ")) {
      std::ranges::replace(word, '+', ',');
      const bool is_todays = split_list(word) == split_list(lower_case(today)) ||
                             (parse_number(word) && parse_number(word) == parse_number(today));
      // One key orders a leaf's apps and a parent's queues.
      if (info.name == "ordering-policy" && is_leaf(knob.queue) == word.ends_with("utilization")) continue;
      if (info.name == "ordering-policy" && !config_.has(knob.key) && (word == "fifo" || word == "utilization"))
        continue;
      if (!is_todays && !objection_of(scenario_.release, knob.key, word)) knob.words.push_back(word);
    }
    if (knob.words.empty()) return;
    // Numbers rise, so that a step back towards today's is a smaller change.
    const auto place = std::ranges::find_if(knob.words, [&](const std::string& word) {
      return !parse_number(word) || parse_number(word) > parse_number(today).value_or(HUGE_VAL);
    });
    const auto position = place - knob.words.begin();
    knob.words.insert(place, today);
    std::vector<double> ladder(knob.words.size());
    std::iota(ladder.begin(), ladder.end(), 0);
    add(std::move(knob), static_cast<double>(position), std::move(ladder));
  }

  void add_own_settings(const std::string& path) {
    for (const PropertyInfo& info : config_.own_settings()) {
      const Knob knob = named(path, "", std::string{info.name}, Kind::kUserLimitFactor);
      if (info.is_of_queue() && !info.is_flag() && config_.has(knob.key)) add_limit(knob);
    }
  }

  void add_limits(const std::string& leaf) {
    add_limit(named(leaf, "", "user-limit-factor", Kind::kUserLimitFactor));
    add_limit(named(leaf, "", "minimum-user-limit-percent", Kind::kMinimumUserLimit));
    for (const std::string& label : labels_)
      add_limit(named(leaf, label, "maximum-am-resource-percent", Kind::kMasterShare));
  }

  const Scenario& scenario_;
  const Warn& warn_;
  const PolicyDescription policy_ = policy_named(scenario_.policy);
  ConfigView config_{scenario_.properties, policy_.own_settings};
  std::set<std::string> taken_;
  std::set<std::string> labels_{""};
  double memory_mib_ = 0;
  std::vector<Knob> knobs_;
};

}  // namespace

int Knob::position_of(const std::string& text) const {
  const std::optional<double> wanted = parse_number(text.substr(0, text.find('w')));
  int best = 0;
  double least = HUGE_VAL;
  for (int position = lowest; position <= highest; ++position) {
    if (!words.empty() && split_list(words[today + position]) == split_list(text)) return position;
    const std::optional<double> own = words.empty() ? value(position) : parse_number(words[today + position]);
    // Hadoop spells "no limit" as -1.
    const double distance = own && wanted ? std::abs(*own - (*wanted < 0 ? 1e9 : *wanted)) : HUGE_VAL;
    if (distance < std::exchange(least, std::min(least, distance))) best = position;
  }
  return best;
}

bool Knob::confine(double least, double most) {
  while (lowest <= highest && value(lowest) < least - kSlack) ++lowest;
  while (lowest <= highest && value(highest) > most + kSlack) --highest;
  return lowest <= highest;
}

std::vector<Knob> find_knobs(const Scenario& scenario, const Warn& warn) { return KnobFinder{scenario, warn}.run(); }

}  // namespace fairway
