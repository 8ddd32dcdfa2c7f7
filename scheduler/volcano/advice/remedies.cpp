#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scheduler/advice/queue_remedies.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/volcano/advice/advice.h"
#include "scheduler/volcano/config/conf.h"
#include "scheduler/volcano/config/queue_specs.h"

namespace fairway::volcano {
namespace {

class Remedies {
 public:
  explicit Remedies(const BlockedApp& blocked)
      : blocked_{blocked}, config_{blocked.config}, conf_{Conf::read(config_.properties(), blocked.types, {})} {}

  [[nodiscard]] std::vector<Remedy> all() const {
    switch (blocked_.cause) {
      case Cause::kQueueMaximum:
        return {higher_capability(), more_weight(), capacity_plugin(), actions(false, {})};
      case Cause::kReservation:
        return {values_of(option_key("overcommit", "overcommit-factor"), {2, 5}), actions(false, {})};
      case Cause::kFragmentation:
      case Cause::kGang:
        return {packing(), eviction(Action::kReclaim), eviction(Action::kPreempt)};
      case Cause::kBorrowed:
        return {eviction(Action::kReclaim), guarantee(), more_weight(), packing()};
      default:
        return {eviction(Action::kPreempt), queue_priority(), eviction(Action::kReclaim), more_weight(), packing()};
    }
  }

 private:
  /// The present actions, with or without enqueue, and with one more.
  [[nodiscard]] Remedy actions(bool enqueues, std::optional<Action> added) const {
    std::vector<std::string_view> names;
    for (const Action action : conf_.actions) {
      if (action != Action::kEnqueue || enqueues) names.push_back(name_of(action));
      if (action == Action::kAllocate && added && !conf_.runs(*added)) names.push_back(name_of(*added));
    }
    const bool is_same = (enqueues || !conf_.runs(Action::kEnqueue)) && (!added || conf_.runs(*added));
    return is_same ? Remedy{} : only({{kActionsKey, fmt::format("{}", fmt::join(names, "+"))}});
  }

  /// A job that is not admitted evicts nothing, and the gang plugin may spare every victim.
  [[nodiscard]] Remedy eviction(Action action) const {
    Remedy remedy = actions(true, action);
    for (const Setting& setting : actions(false, action).strengths) remedy.strengths.push_back(setting);
    Setting unspared = remedy.strengths.empty() ? Setting{} : remedy.strengths.back();
    unspared[option_key("gang", action == Action::kReclaim ? "enableReclaimable" : "enablePreemptable")] = "false";
    if (action == Action::kReclaim && !blocked_.rival_queue.empty()) {
      unspared[queue_key(blocked_.rival_queue, "reclaimable")] = "true";
    }
    remedy.strengths.push_back(unspared);
    return remedy;
  }

  [[nodiscard]] Remedy packing() const {
    Setting packed{{option_key("binpack", "weight"), "10"}};
    if (blocked_.request.size.gpus() > 0) {
      packed[option_key("binpack", "resources")] = "nvidia.com/gpu";
      packed[option_key("binpack", "resources.nvidia.com/gpu")] = "10";
    }
    if (!conf_.loads(Plugin::kBinpack)) packed[kTiersKey] = std::string{config_.text(kTiersKey)} + ", binpack";
    Setting tightly = packed;
    tightly[option_key("nodeorder", "leastrequested.weight")] = "0";
    return {{packed, tightly}};
  }

  [[nodiscard]] Remedy more_weight() const {
    if (has_capacities(config_.properties())) return QueueRemedies{blocked_}.more_capacity();
    const std::string key = queue_key(blocked_.queue, "weight");
    return values_of(key, {2 * config_.number(key), 4 * config_.number(key)});
  }

  [[nodiscard]] Remedy queue_priority() const {
    if (!QueueRemedies{blocked_}.has_rival_queue()) return {};
    return values_of(queue_key(blocked_.queue, "priority"),
                     {config_.number(queue_key(blocked_.rival_queue, "priority")) + 1});
  }

  [[nodiscard]] Remedy higher_capability() const {
    if (has_capacities(config_.properties())) return QueueRemedies{blocked_}.higher_maximum();
    const std::string& queue = blocked_.limiting_queue.empty() ? blocked_.queue : blocked_.limiting_queue;
    const Amounts most = Amounts::from(QueueRemedies{blocked_}.share_of(queue).maximum, blocked_.types);
    Remedy remedy{{Setting{}, Setting{}}};
    for (const std::string& name : PropertyReader::of_queue(config_.properties(), queue).names_after("capability.")) {
      const std::optional<std::size_t> dimension = dimension_named(name, blocked_.types);
      if (!dimension || dimension == kPods) continue;
      remedy.strengths[0][queue_key(queue, "capability." + name)] = spell_amount(*dimension, 1.5 * most.of[*dimension]);
      remedy.strengths[1][queue_key(queue, "capability." + name)] = spell_amount(*dimension, 4 * most.of[*dimension]);
    }
    return remedy;
  }

  /// Unlike proportion, it lets a queue use idle room beyond its share.
  [[nodiscard]] Remedy capacity_plugin() const {
    constexpr std::string_view kProportion = "proportion";
    std::string tiers{config_.text(kTiersKey)};
    const std::size_t place = tiers.find(kProportion);
    if (place == std::string::npos) return {};
    return only({{kTiersKey, tiers.replace(place, kProportion.size(), "capacity")}});
  }

  /// Volcano admits a guarantee only within what the queue deserves.
  [[nodiscard]] Remedy guarantee() const {
    const std::size_t type = blocked_.request.size.gpus() > 0 ? kGpus : kVcores;
    const Amounts owed = Amounts::from(QueueRemedies{blocked_}.share_of(blocked_.queue).guaranteed, blocked_.types);
    const std::string name = key_name(type, blocked_.types);
    const std::string amount = spell_amount(type, owed.of[type]);
    return only({{queue_key(blocked_.queue, "guarantee." + name), amount},
                 {queue_key(blocked_.queue, "deserved." + name), amount}});
  }

  const BlockedApp& blocked_;
  const ConfigView& config_;
  Conf conf_;
};

}  // namespace

std::vector<Remedy> remedies_for(const BlockedApp& blocked) {
  if (!blocked.is_refusal) return Remedies{blocked}.all();
  if (has_capacities(blocked.config.properties())) return refusal_remedies(blocked);
  if (blocked.cause == Cause::kQueueStopped) return {only({{queue_key(blocked.limiting_queue, "state"), "Open"}})};
  const std::string list = queue_key("root", "queues");
  return {only({{list, fmt::format("{},{}", blocked.config.stated(list), last_part_of(blocked.submission.queue))}})};
}

}  // namespace fairway::volcano
