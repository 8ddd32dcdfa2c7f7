#include "scheduler/capacity/advice/remedies.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scheduler/advice/queue_remedies.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway::capacity {
namespace {

constexpr std::string_view kMasterPercent = "maximum-am-resource-percent";

Setting joined(Setting setting, const Setting& more) {
  setting.insert(more.begin(), more.end());
  return setting;
}

class WaitRemedies {
 public:
  explicit WaitRemedies(const BlockedApp& blocked)
      : blocked_{blocked}, config_{blocked.config}, leaf_{blocked.queue}, queues_{blocked} {}

  [[nodiscard]] std::vector<Remedy> all() const {
    switch (blocked_.cause) {
      case Cause::kAmLimit:
        return {more_masters(), queues_.more_capacity()};
      case Cause::kUserAmLimit:
        return {higher_user_limit(), more_masters(), user_percent({100}), queues_.more_capacity()};
      case Cause::kMaxParallelApps:
        return {more_parallel_apps()};
      case Cause::kUserLimit:
        return {higher_user_limit(), user_percent({100}), heavier_user(), queues_.more_capacity()};
      case Cause::kQueueMaximum:
        return {queues_.higher_maximum(), queues_.more_capacity()};
      case Cause::kBorrowed:
        return {queues_.preemption(), faster_preemption(), clearing_nodes(),    queues_.capped_rival(),
                lower_rival_limit(),  user_percent({100}), higher_user_limit(), finer_steps()};
      case Cause::kOrder:
        return queues_.has_rival_queue() ? ahead_of_other_queue() : ahead_in_own_queue();
      case Cause::kFragmentation:
      case Cause::kGang:
      case Cause::kTopology:
        return {finer_steps(), queues_.preemption(), clearing_nodes(), queues_.capped_rival(), app_order()};
      case Cause::kReservation:
        return {only({{scheduler_key("reservations-continue-look-all-nodes"), "true"}}), app_order(), clearing_nodes(),
                queues_.more_capacity(), queues_.higher_maximum()};
      case Cause::kLabel:
        return other_labels();
      case Cause::kLocality:
        return {shorter_delay()};
      case Cause::kHeartbeat:
        return {more_each_heartbeat(), app_order()};
      case Cause::kDeadlock:
        return {fewer_masters(config_.key(leaf_, kMasterPercent)),
                config_.siblings(leaf_).empty() ? Remedy{} : fewer_masters(scheduler_key(kMasterPercent)),
                fewer_parallel_apps(), finer_steps()};
      default:
        return {finer_steps(),      preemption_within_queue(), balancing(),           app_order(),
                user_percent({50}), queues_.more_capacity(),   queues_.capped_rival()};
    }
  }

 private:
  [[nodiscard]] std::vector<Remedy> ahead_in_own_queue() const {
    return {app_order(), user_percent({50, 25, 10}), preemption_within_queue(), lower_rival_limit(),
            queues_.more_capacity()};
  }

  [[nodiscard]] std::vector<Remedy> ahead_of_other_queue() const {
    return {queue_priority(),    queues_.more_capacity(), queues_.capped_rival(),
            lower_rival_limit(), queues_.preemption(),    balancing(),
            app_order()};
  }

  [[nodiscard]] std::vector<Remedy> other_labels() const {
    std::vector<Remedy> remedies = queues_.other_labels();
    remedies.push_back(queues_.preemption());
    return remedies;
  }

  // Limits.

  [[nodiscard]] Remedy more_masters() const {
    std::string key = config_.key(leaf_, under_label(queues_.label(), kMasterPercent));
    if (!config_.has(key)) key = config_.key(leaf_, kMasterPercent);
    const double now = config_.number(key);
    if (now >= 1) return {};
    return values_of(key, {std::min(now + 0.1, 1.0), std::min(now + 0.2, 1.0), std::min(now + 0.4, 1.0), 1});
  }

  [[nodiscard]] Remedy fewer_masters(const std::string& key) const {
    const double now = std::min(config_.number(key), 1.0);
    return values_of(key, {now / 2, now / 4, now / 10});
  }

  [[nodiscard]] Remedy more_parallel_apps() const {
    const bool is_of_user = blocked_.limiting_queue.empty();
    const std::string key = is_of_user
                                ? scheduler_key(fmt::format("user.{}.max-parallel-apps", blocked_.submission.user))
                                : config_.key(blocked_.limiting_queue, "max-parallel-apps");
    const double now = config_.stated_number(key).value_or(
        config_.stated_number(scheduler_key(is_of_user ? "user.max-parallel-apps" : "max-parallel-apps")).value_or(1));
    return values_of(key, {now + 1, 2 * now + 2, 10 * now + 10});
  }

  /// The apps of a deadlock may be in different queues, and then only a queue above them all can keep them apart.
  [[nodiscard]] Remedy fewer_parallel_apps() const {
    Remedy remedy;
    for (std::string_view queue = leaf_; !queue.empty(); queue = parent_of(queue)) {
      for (const char* apps : {"2", "1"}) remedy.strengths.push_back({{config_.key(queue, "max-parallel-apps"), apps}});
    }
    return remedy;
  }

  /// The factor that lets one user have the leaf's whole maximum.
  [[nodiscard]] double factor_for_maximum(const std::string& leaf) const {
    const QueueSummary::Share share = queues_.share_of(leaf);
    if (share.guaranteed.memory_mib() == 0) return 1;
    return std::ceil(static_cast<double>(share.maximum.memory_mib()) /
                     static_cast<double>(share.guaranteed.memory_mib()));
  }

  [[nodiscard]] Remedy higher_user_limit() const {
    const std::string key = config_.key(leaf_, "user-limit-factor");
    const double now = config_.number(key);
    if (now < 0) return {};
    const double doubled = std::max(2 * now, 1.0);
    return values_of(key, {doubled, std::max(factor_for_maximum(leaf_), doubled), -1});
  }

  [[nodiscard]] Remedy lower_rival_limit() const {
    if (blocked_.rival_queue.empty()) return {};
    const std::string key = config_.key(blocked_.rival_queue, "user-limit-factor");
    const double whole = factor_for_maximum(blocked_.rival_queue);
    const double now = config_.number(key) < 0 ? whole : std::min(config_.number(key), whole);
    return values_of(key, {0.75 * now, 0.5 * now});
  }

  [[nodiscard]] Remedy user_percent(std::initializer_list<double> percents) const {
    return values_of(config_.key(leaf_, "minimum-user-limit-percent"), percents);
  }

  [[nodiscard]] Remedy heavier_user() const {
    const std::string key = config_.key(leaf_, fmt::format("user-settings.{}.weight", blocked_.submission.user));
    return values_of(key, {2 * config_.stated_number(key).value_or(1)});
  }

  // Order.

  [[nodiscard]] Remedy app_order() const {
    const std::string key = config_.key(leaf_, "ordering-policy");
    return only({{key, config_.stated(key) == "fair" ? "fifo" : "fair"}});
  }

  [[nodiscard]] Remedy queue_priority() const {
    const std::string branch = queues_.own_branch();
    const double of_rival = config_.number(config_.key(queues_.rival_branch(), "priority"));
    const Setting ahead{{config_.key(parent_of(branch), "ordering-policy"), "priority-utilization"},
                        {config_.key(branch, "priority"), spell_number(of_rival + 1)}};
    const Setting by_force{
        {scheduler_key("ordering-policy.priority-utilization.underutilized-preemption.enabled"), "true"}};
    return {{ahead, joined(ahead, joined(by_force, preempting({})))}};
  }

  // Preemption.

  [[nodiscard]] static Remedy faster_preemption() {
    const Setting whole{{"natural_termination_factor", "1"}, {"total_preemption_per_round", "1"}};
    return {{preempting({{"natural_termination_factor", "1"}}), preempting({{"max_ignored_over_capacity", "0"}}),
             preempting({{"max_wait_before_kill", "5000"}}), preempting(whole),
             preempting(joined(whole, {{"max_ignored_over_capacity", "0"},
                                       {"max_wait_before_kill", "5000"},
                                       {"conservative-drf", "false"}}))}};
  }

  [[nodiscard]] static Remedy clearing_nodes() {
    const Setting selecting{{"select_based_on_reserved_containers", "true"}};
    const Setting balancing{{"additional_res_balance_based_on_reserved_containers", "true"}};
    return {{preempting(selecting), preempting(joined(selecting, balancing))}};
  }

  [[nodiscard]] Remedy preemption_within_queue() const {
    const Setting enabled{{"intra-queue-preemption.enabled", "true"}};
    const Setting in_any_resource = preempting(joined(enabled, {{"intra-queue-preemption.conservative-drf", "false"}}));
    Remedy remedy{
        {preempting(enabled), in_any_resource,
         preempting(joined(enabled, {{"intra-queue-preemption.preemption-order-policy", "priority_first"}}))}};
    if (const std::string percent = config_.key(leaf_, "minimum-user-limit-percent"); !config_.has(percent)) {
      remedy.strengths.push_back(joined(in_any_resource, {{percent, "50"}}));
    }
    return remedy;
  }

  /// A mark is forgotten after twice `max_wait_before_kill`, so a longer wait for balancing never ends.
  [[nodiscard]] Remedy balancing() const {
    const std::string name = "preemption-to-balance-queue-after-satisfied.";
    const double wait_ms = config_.number(preemption_key("max_wait_before_kill"));
    return only(preempting({{name + "enabled", "true"}, {name + "max-wait-before-kill", spell_number(wait_ms)}}));
  }

  // Nodes.

  /// A minimum allocation that rounds the ask up less, or not at all.
  [[nodiscard]] Remedy finer_steps() const {
    Remedy remedy;
    const auto refine = [&](const std::string& key, std::int64_t asked) {
      const auto step = static_cast<std::int64_t>(config_.number(key));
      if (step <= 0 || asked % step == 0) return;
      const std::int64_t exact = std::gcd(step, asked);
      for (const std::int64_t finer : {step / 2, step / 8, exact}) {
        if (finer >= exact) remedy.strengths.push_back({{key, std::to_string(finer)}});
      }
    };
    refine("yarn.scheduler.minimum-allocation-mb", blocked_.request.size.memory_mib());
    refine("yarn.scheduler.minimum-allocation-vcores", blocked_.request.size.vcores());
    if (const auto& master = blocked_.submission.master; master && remedy.strengths.empty()) {
      refine("yarn.scheduler.minimum-allocation-mb", master->size.memory_mib());
    }
    return remedy;
  }

  [[nodiscard]] static Remedy shorter_delay() {
    const Setting any_node{{scheduler_key("node-locality-delay"), "0"}};
    return {{any_node, joined(any_node, {{scheduler_key("rack-locality-additional-delay"), "0"}})}};
  }

  [[nodiscard]] Remedy more_each_heartbeat() const {
    const std::string key = scheduler_key("per-node-heartbeat.maximum-offswitch-assignments");
    const double now = std::max(config_.stated_number(key).value_or(1), 1.0);
    Remedy remedy = values_of(key, {4 * now, 100 * now});
    for (Setting& setting : remedy.strengths) {
      setting[scheduler_key("per-node-heartbeat.multiple-assignments-enabled")] = "true";
    }
    return remedy;
  }

  const BlockedApp& blocked_;
  const ConfigView& config_;
  const std::string& leaf_;
  QueueRemedies queues_;
};

}  // namespace

std::vector<Remedy> remedies_for(const BlockedApp& blocked) {
  return blocked.is_refusal ? refusal_remedies(blocked) : WaitRemedies{blocked}.all();
}

}  // namespace fairway::capacity
