#include "sim/analysis/causes/wait_observer.h"

#include <algorithm>
#include <utility>

#include "scheduler/gang/deadlocks.h"
#include "sim/analysis/causes/what_if/attribution.h"
#include "sim/analysis/causes/what_if/reliefs.h"

namespace fairway {
namespace {

// Asking about every pending app after every change would cost their product. So rounds of questions are paid for, in
// units of one app, node or container looked at, out of a fixed allowance and an income for each change.
constexpr std::int64_t kIncomePerChange = 16;
/// Once a round has run this far into debt, the causes of its other apps are only guessed.
constexpr std::int64_t kOverdraft = 1'000'000;
constexpr std::int64_t kCostOfQuestion = 4;
constexpr std::int64_t kCostOfWords = 32;
/// A lull this long is never left to answers from before earlier changes.
constexpr Millis kLongLull = 60'000;

/// A policy sees only a full cluster or queue, where half-started jobs each wait for what another holds.
/// Returns whether it had to look.
bool name_wait_cycles(const RunView& run, const std::vector<AppId>& apps, std::vector<Reason>& reasons) {
  const auto is_half_started = [&](AppId app) { return run.ledger().app(app).first_task && run.spec(app).rendezvous; };
  if (std::ranges::none_of(apps, is_half_started)) return false;
  for (const std::vector<AppId>& cycle : find_deadlocks(run.ledger(), run.live_apps())) {
    for (const AppId app : cycle) {
      const auto place = std::ranges::find(apps, app);
      if (place == apps.end()) continue;
      reasons[static_cast<std::size_t>(place - apps.begin())] = {Cause::kDeadlock,
                                                                 describe_deadlock(run.ledger(), app, cycle)};
    }
  }
  return true;
}

}  // namespace

Phase phase_of(const App& app) {
  if (app.first_task) return Phase::kRunning;
  return app.started ? Phase::kBeforeFirstTask : Phase::kBeforeStart;
}

void WaitObserver::run_started(const RunView& run) {
  explainable_ = dynamic_cast<const Explainable*>(&run.policy());
  if (explainable_ != nullptr) explainable_->watch_quiet_changes([this, &run] { settled(run); });
}

void WaitObserver::app_submitted(const RunView& run, AppId app) {
  if (app >= apps_.size()) apps_.resize(app + 1);
  if (has_stopped_) return;
  if (names_causes() && run.ledger().app(app).queue != kNoId) holdings_.add_app(run.ledger(), app);
  apps_[app] = {.is_followed = follows(run.ledger().app(app))};
  touch(app);
}

void WaitObserver::asks_changed(const RunView& run, AppId app) {
  if (has_stopped_ || run.ledger().app(app).queue == kNoId) return;
  if (names_causes()) holdings_.asks_changed(run.ledger(), app);
  touch(app);
}

void WaitObserver::container_started(const RunView& run, ContainerId container) {
  if (has_stopped_) return;
  if (names_causes()) holdings_.container_started(run.ledger(), container);
  const AppId app = run.ledger().container(container).app;
  ++apps_[app].own_starts;
  touch(app);
}

void WaitObserver::container_ended(const RunView& run, ContainerId container) {
  if (names_causes() && !has_stopped_) holdings_.container_ended(run.ledger(), container);
}

void WaitObserver::app_ended(const RunView& run, AppId app) {
  if (has_stopped_) return;
  holdings_.remove_app(app);
  if (!std::exchange(apps_[app].is_followed, false)) return;
  stop_pending(run, app, run.ledger().now());
  if (const auto& refusal = run.ledger().app(app).refusal) refused(run, app, *refusal);
}

void WaitObserver::settled(const RunView& run) {
  // A state that lasts no time is part of no spell. Only a stale one may have to stand for the lull before it.
  if (has_stopped_ || (!is_stale_ && run.has_more_now())) return;
  const Millis now = run.ledger().now();
  const bool ends_lull = is_stale_ && now - last_change_ >= kLongLull;
  if (is_stale_) longest_unseen_ = std::max(longest_unseen_, (ends_lull ? last_change_ : now) - last_round_);
  review_touched(run, now);
  is_stale_ = names_causes() && !pending_.empty() && !can_afford_round(run) && !ends_lull;
  saw_every_change_ = saw_every_change_ && !is_stale_;
  // The state in a lull is one change away from the present one, and any number away from the last that was seen.
  ask(run, is_stale_ ? fresh_ : pending_, ends_lull ? last_change_ : now);
  if (!is_stale_) last_round_ = now;
  last_change_ = now;
}

void WaitObserver::run_ended(const RunView& run) {
  if (is_stale_) ask(run, pending_, last_change_);
  const bool is_stuck = run.scenario().until >= kForever;
  for (const AppId app : pending_) {
    apps_[app].spell.is_endless = is_stuck;
    close_spell(run, app, std::max(run.ledger().now(), last_change_));
  }
  pending_.clear();
}

Millis WaitObserver::open_time(Millis from, Millis now) const {
  Millis sum = 0;
  for (const AppId app : pending_) sum += std::max<Millis>(now - std::max(from, apps_[app].spell.from), 0);
  return sum;
}

void WaitObserver::stop_following(const RunView& run) {
  while (!pending_.empty()) stop_pending(run, pending_.back(), run.ledger().now());
  has_stopped_ = true;
  is_stale_ = false;
}

void WaitObserver::touch(AppId app) {
  if (app < apps_.size() && apps_[app].is_followed) touched_.push_back(app);
}

void WaitObserver::review_touched(const RunView& run, Millis now) {
  fresh_.clear();
  for (const AppId id : touched_) {
    Followed& followed = apps_[id];
    if (!followed.is_followed) continue;
    const App& app = run.ledger().app(id);
    if (followed.place == kNoId) {
      followed.first_serial = holdings_.next_serial();
      followed.own_starts = 0;
    }
    if (app.unmet == 0 || phase_of(app) != followed.spell.phase) stop_pending(run, id, now);
    if (app.unmet == 0 || followed.place != kNoId) continue;
    followed.place = static_cast<std::uint32_t>(pending_.size());
    followed.spell = {.from = now, .phase = phase_of(app)};
    pending_.push_back(id);
    fresh_.push_back(id);
  }
  touched_.clear();
}

std::vector<Reason> WaitObserver::seen_by_policy(const RunView& run, const std::vector<AppId>& apps) const {
  std::vector<Reason> reasons;
  reasons.reserve(apps.size());
  for (std::optional<Reason>& reason : explain_each(run.policy(), apps, detail_.value_or(Detail::kCauseOnly))) {
    // What a policy cannot explain is taken for a lack of room.
    reasons.push_back(std::move(reason).value_or(Reason{Cause::kClusterFull}));
  }
  return reasons;
}

void WaitObserver::ask(const RunView& run, const std::vector<AppId>& apps, Millis since) {
  if (apps.empty() || !names_causes()) return;
  const bool with_words = detail_ == Detail::kWithWords;
  run.update_shares(SharesRead::kOfAskingQueues);
  std::vector<Reason> seen = seen_by_policy(run, apps);
  // Only a wait for the next heartbeat owes nothing to the queues that hold room and ask for no more.
  const auto awaits_heartbeat = [](const Reason& reason) { return reason.cause == Cause::kHeartbeat; };
  if (!std::ranges::all_of(seen, awaits_heartbeat) && run.update_shares(SharesRead::kOfBusyQueues)) {
    seen = seen_by_policy(run, apps);
  }
  if (&apps == &pending_ && name_wait_cycles(run, apps, seen)) credit_ -= kCostOfWords * run.ledger().live_nodes();
  holdings_.follow_nodes(run.ledger());
  Contest contest{run, holdings_, explainable_};
  for (std::size_t index = 0; index < apps.size(); ++index) {
    Followed& followed = apps_[apps[index]];
    if (!with_words) seen[index].detail.clear();
    const OpenWait wait{apps[index], seen[index], followed.first_serial, followed.own_starts};
    const bool can_weigh = credit_ - contest.work > -kOverdraft;
    saw_every_change_ = saw_every_change_ && can_weigh;
    Attribution found = (can_weigh ? weigh_causes : guess_cause)(contest, wait, with_words);

    Spell& spell = followed.spell;
    const auto is_same = [](const Reason& left, const Reason& right) {
      return left.cause == right.cause && left.queue == right.queue && left.detail == right.detail;
    };
    if (!is_limit_on_admission(seen[index].cause)) seen[index] = {seen[index].cause};
    const bool is_under = with_words && is_under_guarantee(contest, apps[index]);
    if (is_under != spell.is_under_guarantee || !is_same(found.reason, spell.reason) ||
        !is_same(seen[index], spell.seen) || found.rival != spell.rival || found.rival_queue != spell.rival_queue) {
      close_spell(run, apps[index], std::max(since, spell.from));
      spell.reason = std::move(found.reason);
      spell.seen = std::move(seen[index]);
      spell.rival_queue = found.rival_queue;
      spell.rival = found.rival;
      spell.is_under_guarantee = is_under;
    }
    followed.has_early_answer = served_instead(followed) == 0;
    spell.stage = first_unmet_stage(run.ledger().app(apps[index]));
  }
  credit_ -= contest.work;
}

std::uint64_t WaitObserver::served_instead(const Followed& followed) const {
  return holdings_.next_serial() - followed.first_serial - followed.own_starts;
}

void WaitObserver::close_spell(const RunView& run, AppId app, Millis at) {
  Spell& spell = apps_[app].spell;
  // Every wait for the order begins as one for a full cluster, and sampling may have missed the change.
  if (!saw_every_change_ && apps_[app].has_early_answer && spell.reason.cause == Cause::kClusterFull &&
      was_overtaken(holdings_, apps_[app].first_serial, apps_[app].own_starts)) {
    spell.reason = {Cause::kOrder};
  }
  spell.to = at;
  if (spell.length() > 0 || spell.is_endless) waited(run, app, spell);
  spell.from = at;
}

void WaitObserver::stop_pending(const RunView& run, AppId app, Millis now) {
  const std::uint32_t place = apps_[app].place;
  if (place == kNoId) return;
  close_spell(run, app, now);
  pending_[place] = pending_.back();
  apps_[pending_[place]].place = place;
  pending_.pop_back();
  apps_[app].place = kNoId;
}

bool WaitObserver::can_afford_round(const RunView& run) {
  credit_ += kIncomePerChange;
  if (credit_ < 0) return false;
  const bool is_brief = detail_ == Detail::kCauseOnly && explainable_ != nullptr;
  credit_ -= std::ssize(pending_) * (is_brief ? kCostOfQuestion : kCostOfWords) + run.ledger().live_nodes() / 4;
  return true;
}

}  // namespace fairway
