#include "scheduler/capacity/explanation/competition.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/capacity/explanation/room.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/preemption/settings.h"
#include "scheduler/config/settings/keys.h"

namespace fairway::capacity {
namespace {

bool are_monitors_on(const State& state) {
  return PropertyReader{*state.tree.context().properties}.boolean(kMonitorsEnabledKey, false);
}

Amounts own_user_limit(const State& state, const AppState& app, PartitionId partition) {
  return weigh_limit(state, compute_user_limit(state, *app.queue, partition, Mode::kOwnLabel), *app.user);
}

/// Goes through the monitor's own tests in their order, and words the first that spares the holder.
class PreemptionObstacles {
 public:
  PreemptionObstacles(const State& state, const AskState& ask, const Queue& holder)
      : state_{state},
        ask_{ask},
        own_{*ask.app->queue},
        holder_{holder},
        settings_{preemption::read_settings(*state.tree.context().properties, state.config.release)} {}

  [[nodiscard]] std::string text() const {
    if (settings_.observes_only) return "preemption only observes (observe_only)";
    if (&holder_ == &own_) return within_queue();
    if (holder_.config->preemption_disabled) {
      return fmt::format("{} is not preempted (disable_preemption)", holder_.config->path);
    }
    if (state_.compare(used_by(holder_), guarantee_of(holder_)) <= 0) {
      return fmt::format("preemption spares {}, which is within its guarantee", holder_.config->path);
    }
    return state_.compare(used_by(own_) - own_.accounts[ask_.partition].reserved, guarantee_of(own_)) < 0
               ? for_guarantee()
               : for_balance();
  }

 private:
  [[nodiscard]] const Amounts& used_by(const Queue& queue) const { return queue.accounts[ask_.partition].used; }
  [[nodiscard]] Amounts guarantee_of(const Queue& queue) const { return queue.share(ask_.partition).guaranteed; }

  [[nodiscard]] std::string for_guarantee() const {
    if (state_.compare(used_by(holder_), AmountCalculator::multiply(guarantee_of(holder_), 1 + settings_.dead_zone)) <=
        0) {
      return fmt::format("preemption has stalled, as it ignores an excess of up to {:g}% (max_ignored_over_capacity)",
                         100 * settings_.dead_zone);
    }
    const AppState& app = *ask_.app;
    if (app.user->is_present && !state_.calculator.fits(ask_.size, own_user_limit(state_, app, ask_.partition) -
                                                                       app.user->accounts[ask_.partition].used)) {
      return fmt::format(
          "preemption has stalled, as it counts only demand within the user-limit (user-limit-factor {}, "
          "minimum-user-limit-percent {})",
          own_.config->user_limit_factor, own_.config->minimum_user_limit_percent);
    }
    if (!settings_.for_reservations && state_.calculator.fits(ask_.size, idle_in(state_, ask_.partition))) {
      return "preemption takes the free scraps of the nodes for room, and clears no node "
             "(select_based_on_reserved_containers is off)";
    }
    if (!has_victim_within_budget()) {
      return fmt::format(
          "preemption has stalled, as each container of {} is more than a round may take "
          "(total_preemption_per_round {})",
          holder_.config->path, settings_.total_per_round);
    }
    if (settings_.conservative_between_queues && !is_above_in_every_type()) {
      return "preemption has stalled, as it needs an excess of every resource (conservative-drf)";
    }
    return fmt::format(
        "preemption takes it back at its own pace (max_wait_before_kill {} ms, "
        "natural_termination_factor {}, total_preemption_per_round {})",
        settings_.wait_ms, settings_.natural_termination, settings_.total_per_round);
  }

  [[nodiscard]] std::string for_balance() const {
    if (!settings_.to_balance) {
      return "preemption takes nothing for a queue that has its guarantee "
             "(preemption-to-balance-queue-after-satisfied is off)";
    }
    if (settings_.balance_wait_ms <= 2 * settings_.wait_ms) return {};
    return "preemption to balance the queues has stalled, as it forgets a victim after twice max_wait_before_kill, "
           "before its own max-wait-before-kill is over";
  }

  [[nodiscard]] std::string within_queue() const {
    if (!settings_.within_queues) return "preemption does not act within a queue (intra-queue-preemption.enabled)";
    if (own_.config->intra_queue_preemption_disabled) {
      return fmt::format("preemption within {} is switched off (disable_preemption)", own_.config->path);
    }
    if (own_.config->minimum_user_limit_percent >= 100) {
      return "preemption within the queue spares apps of the same priority while one user may have it all "
             "(minimum-user-limit-percent 100)";
    }
    if (!settings_.conservative_within_queue || !state_.calculator.is_dominant()) return {};
    return "preemption within the queue spares a user who is under the limit in any one resource "
           "(intra-queue-preemption.conservative-drf)";
  }

  [[nodiscard]] bool has_victim_within_budget() const {
    const Amounts budget = AmountCalculator::multiply(state_.ledger.total(), settings_.total_per_round);
    return std::ranges::any_of(holder_.leaf->admitted, [&](const AppState* app) {
      return std::ranges::any_of(state_.ledger.app(app->id).containers, [&](ContainerId id) {
        const Container& container = state_.ledger.container(id);
        return container.stage != kMasterStage && state_.compare(*container.size, budget) <= 0;
      });
    });
  }

  [[nodiscard]] bool is_above_in_every_type() const {
    const Amounts excess = used_by(holder_) - guarantee_of(holder_);
    for (std::size_t type = 0; type < (state_.calculator.is_dominant() ? kWidth : 1); ++type) {
      if (state_.total(ask_.partition)[type] > 0 && excess[type] <= 0) return false;
    }
    return true;
  }

  const State& state_;
  const AskState& ask_;
  const Queue& own_;
  const Queue& holder_;
  preemption::Settings settings_;
};

}  // namespace

void describe_contender(const State& state, AppId app, Contender& contender) {
  const AppState& record = *state.apps[app];
  contender.is_admitted = record.standing == AppState::Standing::kAdmitted;
  for (const AskState* ask : record.open_asks) {
    if (ask->stage != contender.stage) continue;
    contender.size = ask->size;
    contender.partition = ask->partition;
  }
  if (contender.stage == kMasterStage) contender.partition = record.master_partition;
  contender.may_preempt = are_monitors_on(state);
  contender.order =
      record.queue->leaf->order == AppOrder::kFair ? Contender::Order::kFair : Contender::Order::kFirstCome;
  contender.order_setting =
      record.queue->leaf->order == AppOrder::kFair ? "ordering-policy fair" : "ordering-policy fifo";
  contender.priority = record.priority;
  if (record.user != nullptr) contender.user_limit = own_user_limit(state, record, contender.partition);
}

int priority_among_siblings(const State& state, QueueId queue) {
  const Queue& record = state.queues[queue];
  const bool counts =
      record.parent != nullptr && record.parent->config->queue_order == QueueOrder::kPriorityUtilization;
  return counts ? record.config->priority : 0;
}

std::string explain_preemption(const State& state, AppId app, QueueId holder) {
  const AppState& record = *state.apps[app];
  if (!are_monitors_on(state) || record.open_asks.empty() || !state.queues[holder].leaf) return {};
  return PreemptionObstacles{state, *record.open_asks.front(), state.queues[holder]}.text();
}

}  // namespace fairway::capacity
