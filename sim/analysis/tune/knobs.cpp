#include "sim/analysis/tune/knobs.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "scheduler/config/properties/property_reader.h"
#include "sim/analysis/sweep/queue_keys.h"
#include "sim/io/text/quantities.h"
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
  text = strip_blanks(text);
  if (text.ends_with('w')) {
    knob.form = Form::kWeight;
    return parse_number(text.substr(0, text.size() - 1));
  }
  if (!text.starts_with('[') || !text.ends_with(']')) return parse_number(text);
  knob.form = Form::kResources;
  std::optional<double> memory;
  for (const std::string& part : split_list(text.substr(1, text.size() - 2))) {
    const std::vector<std::string> sides = split_list(part, "=");
    if (sides.size() != 2) return {};
    const bool is_memory = sides[0] == "memory" || sides[0] == "memory-mb";
    const std::optional<double> amount =
        is_memory ? std::optional<double>{parse_memory_mib(sides[1])} : parse_number(sides[1]);
    if (!amount) return {};
    if (is_memory) {
      memory = amount;
    } else {
      knob.other_resources.emplace_back(sides[0], *amount);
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
    return std::move(knobs_);
  }

 private:
  [[nodiscard]] std::string text_of(const std::string& key, const std::string& otherwise) const {
    const Property* property = scenario_.properties.find(key);
    return property != nullptr ? property->value : otherwise;
  }
  [[nodiscard]] bool is_leaf(const std::string& path) const { return children_of(path, scenario_.properties).empty(); }
  [[nodiscard]] bool creates_queues(const std::string& path) const {
    return lower_case(text_of(queue_property(path, "auto-create-child-queue.enabled"), "")) == "true" ||
           lower_case(text_of(queue_property(path, "auto-queue-creation-v2.enabled"), "")) == "true";
  }
  static Knob named(const std::string& path, const std::string& label, const std::string& setting, Kind kind) {
    return {queue_property(path, label.empty() ? setting : "accessible-node-labels." + label + "." + setting), path,
            label, kind};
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
    const std::vector<std::string> children = children_of(parent, scenario_.properties);
    for (const std::string& label : labels_) add_capacities(children, label);
    for (const std::string& child : children) {
      if (is_leaf(child) && !creates_queues(child) && scenario_.policy != "hdrf") add_limits(child);
      add_below(child);
    }
  }

  void add_capacities(const std::vector<std::string>& siblings, const std::string& label) {
    std::vector<std::pair<Knob, double>> members;
    for (const std::string& path : siblings) {
      Knob knob = named(path, label, "capacity", Kind::kCapacity);
      const Property* property = scenario_.properties.find(knob.key);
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
    const std::optional<double> today = read_amount(text_of(knob.key, "100"), knob);
    if (!today || knob.form == Form::kWeight) return;
    if (knob.form == Form::kNumber) {
      add(knob, *today < 0 ? 100 : *today, multiples(5, 100));
    } else {
      add(knob, *today, multiples(std::exp2(std::ceil(std::log2(std::max(memory_mib_ / 32, 1.0)))), memory_mib_));
    }
  }

  void add_limit(const Knob& knob, const std::string& otherwise, std::vector<double> ladder) {
    std::optional<double> today = parse_number(text_of(knob.key, otherwise));
    if (today == -1.0) today = HUGE_VAL;  // No limit.
    if (today) add(knob, *today, std::move(ladder));
  }

  void add_limits(const std::string& leaf) {
    const auto add_setting = [&](const std::string& setting, Kind kind, const std::string& otherwise,
                                 std::vector<double> ladder) {
      const std::string of_all = text_of(std::string{kCapacityPrefix} + setting, otherwise);
      add_limit(named(leaf, "", setting, kind), of_all, std::move(ladder));
      return text_of(queue_property(leaf, setting), of_all);
    };
    add_setting("user-limit-factor", Kind::kUserLimitFactor, "1",
                {1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100});
    add_setting("minimum-user-limit-percent", Kind::kMinimumUserLimit, "100", {5, 10, 15, 20, 25, 33, 50, 75, 100});
    const std::string masters = "maximum-am-resource-percent";
    const std::string own = add_setting(masters, Kind::kMasterShare, "0.1", multiples(0.05, 0.9));
    for (const std::string& label : labels_) {
      const Knob knob = named(leaf, label, masters, Kind::kMasterShare);
      if (!label.empty() && scenario_.properties.find(knob.key) != nullptr) add_limit(knob, own, multiples(0.05, 0.9));
    }
  }

  const Scenario& scenario_;
  const Warn& warn_;
  std::set<std::string> labels_{""};
  double memory_mib_ = 0;
  std::vector<Knob> knobs_;
};

}  // namespace

bool Knob::confine(double least, double most) {
  while (lowest <= highest && value(lowest) < least - kSlack) ++lowest;
  while (lowest <= highest && value(highest) > most + kSlack) --highest;
  return lowest <= highest;
}

std::vector<Knob> find_knobs(const Scenario& scenario, const Warn& warn) { return KnobFinder{scenario, warn}.run(); }

}  // namespace fairway
