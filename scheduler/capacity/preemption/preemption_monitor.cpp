#include "scheduler/capacity/preemption/preemption_monitor.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "scheduler/capacity/lifecycle/dormancy.h"
#include "scheduler/capacity/preemption/killables.h"
#include "scheduler/capacity/preemption/marks.h"
#include "scheduler/capacity/preemption/selectors/between_queues.h"
#include "scheduler/capacity/preemption/selectors/for_priority.h"
#include "scheduler/capacity/preemption/selectors/for_reservations.h"
#include "scheduler/capacity/preemption/selectors/within_queues.h"
#include "scheduler/capacity/state/accounts.h"

namespace fairway::capacity {
namespace preemption {
namespace {

void cancel_in_anothers_place(State& state, NodeId node) {
  const Reservation& reservation = state.nodes[node].reservation;
  const AppState& app = *reservation.ask->app;
  app.queue->leaf->stale_reservations.push_back(
      {app.sequence, app.attempt, reservation.number, reservation.ask->stage, node, reservation.size});
  cancel_reservation(state, node);
}

/// It leaves the list only if its ask has reserved that node again, and then that reservation takes its place.
void kill_stale(State& state, const Victim& victim) {
  std::vector<StaleReservation>& listed = state.queues[victim.queue].leaf->stale_reservations;
  const auto stale = std::ranges::find(listed, victim.id, [](const auto& each) { return stale_victim(each, 0).id; });
  const AskState* reserver = state.nodes[victim.node].reservation.ask;
  if (stale == listed.end() || reserver == nullptr || reserver->app->sequence != stale->app_sequence ||
      reserver->stage != stale->stage) {
    return;
  }
  listed.erase(stale);
  cancel_in_anothers_place(state, victim.node);
}

void kill(State& state, const Victim& victim) {
  const Container& container = state.ledger.container(victim.container);
  if (!victim.is_known_as_reservation || victim.is_master || !is_launched(state, container)) {
    end_container(state, victim.container, ContainerOutcome::kPreempted);
    return;
  }
  // The kill goes to the ask's reservation on that node, and the accounts learn of the container's end from the node.
  const AskState* reserver = state.nodes[victim.node].reservation.ask;
  if (reserver == &state.apps[container.app]->ask(container.stage)) cancel_in_anothers_place(state, victim.node);
  preempt_without_refund(state, victim.container);
}

void condemn(State& state, const Victim& victim) {
  const bool is_lazy = state.config.lazy_preemption;
  if (victim.kind == Victim::Kind::kContainer && is_lazy) {
    mark_killable(state, victim.container);
  } else if (victim.kind == Victim::Kind::kContainer) {
    kill(state, victim);
  } else if (victim.kind == Victim::Kind::kReservation && !is_lazy && state.nodes[victim.node].is_reserved()) {
    cancel_reservation(state, victim.node);
  } else if (victim.kind == Victim::Kind::kStaleReservation && !is_lazy) {
    kill_stale(state, victim);
  }
}

class PreemptionMonitor final : public Monitor {
 public:
  explicit PreemptionMonitor(State& state) : round_{state}, properties_{state.tree.context().properties} {
    round_.settings = read_settings(*properties_, state.config.release);
  }

  [[nodiscard]] Millis interval_ms() const override { return round_.settings.interval_ms; }

  [[nodiscard]] Millis longest_pause_ms() const override {
    const Settings& settings = round_.settings;
    const Millis wait = std::max(settings.wait_ms, settings.to_balance ? settings.balance_wait_ms : 0);
    return settings.interval_ms + wait + (settings.for_priority ? std::max<Millis>(settings.reservation_age_ms, 0) : 0);
  }

  Millis run_round(State& state) override {
    if (!follow_config(state)) return kForever;
    const bool is_complete = choose();
    if (round_.settings.observes_only) return round_.next_deadline;
    for (const NodeId node : round_.reservations_to_cancel) {
      if (state.nodes[node].is_reserved()) cancel_reservation(state, node);
    }
    return is_complete ? std::min(enforce(state), round_.next_deadline) : round_.next_deadline;
  }

 private:
  struct Choice {
    Victim victim;
    Millis wait_ms = 0;
  };

  /// False while the live config has a setting that cannot be read, with which Hadoop's rounds all fail.
  bool follow_config(State& state) {
    if (properties_ == state.tree.context().properties) return is_readable_;
    properties_ = state.tree.context().properties;
    try {
      round_.settings = read_settings(*properties_, state.config.release);
      is_readable_ = true;
    } catch (const InputError& error) {
      const Diagnostic& fault = error.diagnostic();
      state.warn({fault.origin, "preemption stops, as in Hadoop: " + fault.cause, fault.fix});
      is_readable_ = false;
    }
    return is_readable_;
  }

  /// False if Hadoop's round would have failed on the way.
  bool choose() {
    const Settings& settings = round_.settings;
    // An idle leaf neither takes nor gives, but its priority counts, and so do its killed containers.
    const bool reads_idle_leaves = settings.for_priority || settings.for_reservations;
    wake_leaves(round_.state, reads_idle_leaves ? SharesRead::kOfAllQueues : SharesRead::kOfBusyQueues);
    open_round(round_);
    choices_.clear();
    const auto step = [&](bool is_on, Millis wait_ms, auto select) {
      if (!is_on) return;
      const std::size_t first = round_.selection.size();
      select(round_);
      for (const Victim& victim : round_.selection.by_attempt(first)) choices_.push_back({victim, wait_ms});
    };
    const Aim aim = settings.counts_reserved_as_pending ? Aim::kReservations : Aim::kGuarantees;
    try {
      step(settings.for_priority, settings.wait_ms, select_for_priority);
      step(settings.for_reservations, settings.wait_ms, select_for_reservations);
      step(true, settings.wait_ms, [&](Round& round) { select_between_queues(round, aim); });
      step(settings.to_balance, settings.balance_wait_ms,
           [](Round& round) { select_between_queues(round, Aim::kBalance); });
      step(settings.within_queues, settings.wait_ms, select_within_queues);
    } catch (const AbandonedRound& abandoned) {
      if (failures_told_.insert(abandoned.cause).second) {
        round_.state.warn({{}, "a round of preemption fails and kills nothing, as in Hadoop: " + abandoned.cause});
      }
      return false;
    }
    return true;
  }

  /// Returns when a wait next ends or a mark expires.
  Millis enforce(State& state) {
    const Millis now = state.ledger.now();
    Millis next = kForever;
    for (const Choice& choice : choices_) {
      const Millis due = marks_.warn(choice.victim.id, now, choice.wait_ms);
      if (due <= now) condemn(state, choice.victim);
      next = std::min(next, due);
    }
    return std::min(next, marks_.expire(now, 2 * round_.settings.wait_ms));
  }

  Round round_;
  std::shared_ptr<const Properties> properties_;
  bool is_readable_ = true;
  std::vector<Choice> choices_;
  Marks marks_;
  std::set<std::string> failures_told_;
};

}  // namespace
}  // namespace preemption

std::unique_ptr<Monitor> make_preemption_monitor(State& state) {
  return std::make_unique<preemption::PreemptionMonitor>(state);
}

}  // namespace fairway::capacity
