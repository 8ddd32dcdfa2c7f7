#include "scheduler/volcano/config/conf.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "scheduler/base/quantities.h"
#include "scheduler/base/spelling.h"
#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/settings/keys.h"

namespace fairway::volcano {
namespace {

constexpr std::string_view kActionNames[] = {"enqueue", "allocate", "backfill", "preempt", "reclaim"};
constexpr std::string_view kPluginNames[] = {"priority",   "gang",       "conformance", "overcommit", "drf",
                                             "predicates", "proportion", "capacity",    "nodeorder",  "binpack"};

/// A plus or a blank serves for a comma, since lists of values on the command line are themselves split at commas.
std::vector<std::string> words_of(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == '+' || letter == ' '; }, ',');
  return java::trimmed_parts(text, ',');
}

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> names) {
  const auto meant = nearest_word(typed, {names.begin(), names.end()});
  return meant ? fmt::format("Did you mean '{}'?", *meant) : "";
}

class ConfReader {
 public:
  ConfReader(const Properties& properties, const ResourceTypes& types, const Warn& warn)
      : properties_{properties}, types_{types}, warn_{warn} {}

  Conf read() {
    read_period();
    read_actions();
    read_tiers();
    appoint_voters();
    read_arguments();
    return std::move(conf_);
  }

 private:
  [[nodiscard]] std::string text(const std::string& key) const {
    if (const Property* property = properties_.find(key)) return std::string{java::trim(property->value)};
    return std::string{look_up_key(key, settings_table()).value().info->default_value};
  }

  [[nodiscard]] Origin origin(const std::string& key) const {
    const Property* property = properties_.find(key);
    return property == nullptr ? Origin{} : property->origin;
  }

  void warn(const std::string& key, std::string cause, std::string fix = {}) const {
    if (warn_) warn_({origin(key), std::move(cause), std::move(fix)});
  }

  [[nodiscard]] bool flag(Plugin plugin, std::string_view option) const {
    const std::string key = option_key(name_of(plugin), option);
    const std::string value = java::to_lower(text(key));
    if (value == "true" || value == "false") return value == "true";
    throw InputError{origin(key), fmt::format("{} is '{}', but Volcano takes only true or false", key, value)};
  }

  [[nodiscard]] double whole(Plugin plugin, std::string_view option, double otherwise) const {
    const std::string key = option_key(name_of(plugin), option);
    if (properties_.find(key) == nullptr) return otherwise;
    if (const auto number = java::parse_long(text(key))) return static_cast<double>(*number);
    warn(key, fmt::format("{} is '{}', which is no whole number, so Volcano takes {}", key, text(key), otherwise));
    return otherwise;
  }

  void read_period() {
    const std::optional<Millis> period = parse_time(text(kPeriodKey));
    if (!period || *period < 1 || *period >= kForever) {
      throw InputError{origin(kPeriodKey),
                       fmt::format("{} is '{}', but it must be a time of at least 1ms", kPeriodKey, text(kPeriodKey))};
    }
    conf_.period = *period;
  }

  void read_actions() {
    const std::vector<std::string> names = words_of(text(kActionsKey));
    if (names.empty()) throw InputError{origin(kActionsKey), "Volcano does not start without actions"};
    for (const std::string& name : names) {
      if (const auto* known = std::ranges::find(kActionNames, name); known != std::end(kActionNames)) {
        conf_.actions.push_back(static_cast<Action>(known - kActionNames));
      } else if (name == "shuffle") {
        warn(kActionsKey, "the action shuffle is not modelled, so a real cluster may evict pods that run on here");
      } else {
        throw InputError{origin(kActionsKey), fmt::format("Volcano has no action '{}', and would not start", name),
                         did_you_mean(name, kActionNames)};
      }
    }
  }

  void read_tiers() {
    std::string list = text(kTiersKey);
    std::ranges::replace(list, '|', ';');
    for (const std::string& names : java::trimmed_parts(list, ';')) {
      Voters& tier = conf_.tiers.emplace_back();
      for (const std::string& name : words_of(names)) {
        if (const auto* known = std::ranges::find(kPluginNames, name); known != std::end(kPluginNames)) {
          tier.push_back(static_cast<Plugin>(known - kPluginNames));
          conf_.plugins.push_back(tier.back());
        } else {
          warn(kTiersKey, fmt::format("the plugin {} is not modelled, so a real cluster may decide otherwise", name),
               did_you_mean(name, kPluginNames));
        }
      }
      if (!has(tier, Plugin::kDrf) || !flag(Plugin::kDrf, "enableHierarchy")) continue;
      const std::string key = option_key("drf", "enableHierarchy");
      if (has(tier, Plugin::kProportion)) {
        throw InputError{origin(key), "Volcano does not start with proportion and hierarchical drf in one tier"};
      }
      warn(key, "hierarchical drf is not modelled, so a real cluster may order queues and reclaim otherwise",
           "The capacity plugin with enableHierarchy is modelled.");
    }
  }

  /// Of each tier, those of `able` that have the flag on.
  [[nodiscard]] std::vector<Voters> by_tier(std::string_view option, std::initializer_list<Plugin> able) const {
    std::vector<Voters> tiers;
    for (Voters tier : conf_.tiers) {
      std::erase_if(tier,
                    [&](Plugin plugin) { return std::ranges::count(able, plugin) == 0 || !flag(plugin, option); });
      if (!tier.empty()) tiers.push_back(std::move(tier));
    }
    return tiers;
  }

  [[nodiscard]] Voters all(std::string_view option, std::initializer_list<Plugin> able) const {
    Voters voters;
    for (const Voters& tier : by_tier(option, able)) voters.insert(voters.end(), tier.begin(), tier.end());
    return voters;
  }

  [[nodiscard]] Voters first_tier(std::string_view option, std::initializer_list<Plugin> able) const {
    const std::vector<Voters> tiers = by_tier(option, able);
    return tiers.empty() ? Voters{} : tiers.front();
  }

  [[nodiscard]] bool is_on(Plugin plugin, std::string_view option) const {
    return conf_.loads(plugin) && flag(plugin, option);
  }

  void appoint_voters() {
    using enum Plugin;
    conf_.job_order = all("enableJobOrder", {kPriority, kGang, kDrf});
    conf_.queue_order = all("enableQueueOrder", {kProportion, kCapacity});
    conf_.node_order = all("enableNodeOrder", {kNodeOrder, kBinpack});
    conf_.allocatable = all("enabledAllocatable", {kProportion, kCapacity});
    conf_.may_reclaim = all("enablePreemptive", {kProportion, kCapacity});
    conf_.starving = first_tier("enableJobStarving", {kPriority, kGang});
    conf_.admission = first_tier("enableJobEnqueued", {kOvercommit, kProportion, kCapacity});
    conf_.preempt_victims = by_tier("enablePreemptable", {kPriority, kGang, kConformance, kDrf});
    conf_.reclaim_victims = by_tier("enableReclaimable", {kGang, kConformance, kProportion, kCapacity});
    conf_.orders_tasks = is_on(kPriority, "enableTaskOrder");
    conf_.waits_for_gang = is_on(kGang, "enableJobReady");
    conf_.pipelines_gangs = is_on(kGang, "enableJobPipelined");
    conf_.stops_overused = is_on(kProportion, "enabledOverused");
    conf_.counts_admissions = is_on(kOvercommit, "enableJobEnqueued");
    conf_.is_hierarchical = is_on(kCapacity, "enableHierarchy");
    conf_.has_predicates = is_on(kPredicates, "enablePredicate");
    conf_.checks_selectors = conf_.has_predicates && flag(kPredicates, "predicate.NodeAffinityEnable");
    conf_.checks_taints = conf_.has_predicates && flag(kPredicates, "predicate.TaintTolerationEnable");
  }

  void read_arguments() {
    using enum Plugin;
    const std::string factor_key = option_key("overcommit", "overcommit-factor");
    if (const std::optional<double> factor = parse_number(text(factor_key)); factor && *factor >= 1) {
      conf_.overcommit_factor = *factor;
    } else {
      warn(factor_key, fmt::format("{} is no number from 1 up, so Volcano takes 1.2", factor_key));
    }
    ScoreWeights& weights = conf_.weights;
    weights.least_requested = whole(kNodeOrder, "leastrequested.weight", weights.least_requested);
    weights.most_requested = whole(kNodeOrder, "mostrequested.weight", weights.most_requested);
    weights.balanced = whole(kNodeOrder, "balancedresource.weight", weights.balanced);
    weights.taint_toleration = whole(kNodeOrder, "tainttoleration.weight", weights.taint_toleration);
    weights.binpack = whole(kBinpack, "weight", weights.binpack);
    const auto pack = [&](std::size_t dimension, const std::string& option) {
      const double weight = whole(kBinpack, option, 1);
      weights.packed[dimension] = weight < 0 ? 1 : weight;
    };
    for (const std::string& name : words_of(text(option_key("binpack", "resources")))) {
      if (const auto dimension = dimension_named(name, types_)) pack(*dimension, "resources." + name);
    }
    pack(kVcores, "cpu");
    pack(kMemory, "memory");
  }

  const Properties& properties_;
  const ResourceTypes& types_;
  const Warn& warn_;
  Conf conf_;
};

}  // namespace

std::string_view name_of(Action action) { return kActionNames[static_cast<std::size_t>(action)]; }

std::string_view name_of(Plugin plugin) { return kPluginNames[static_cast<std::size_t>(plugin)]; }

bool has(const Voters& voters, Plugin plugin) { return std::ranges::find(voters, plugin) != voters.end(); }

bool Conf::runs(Action action) const { return std::ranges::find(actions, action) != actions.end(); }

Conf Conf::read(const Properties& properties, const ResourceTypes& types, const Warn& warn) {
  return ConfReader{properties, types, warn}.read();
}

}  // namespace fairway::volcano
