#include "sim/analysis/causes/wait_observer.h"

#include <algorithm>
#include <utility>

#include "scheduler/gang/deadlocks.h"

namespace fairway {
namespace {

// Asking about every pending app after every change would cost their product. So rounds of questions are paid for, in
// units of one app or one node looked at, out of a fixed allowance and an income for each change.
constexpr std::int64_t kIncomePerChange = 4;
/// A policy that is not `Explainable` puts every answer into words.
constexpr std::int64_t kCostOfWords = 8;
/// A lull this long is never left to answers from before earlier changes.
constexpr Millis kLongLull = 60'000;

StageIndex first_unmet_stage(const App& app) {
  const Ask* first = nullptr;
  for (const Ask& ask : app.asks) {
    if (ask.count > 0 && (first == nullptr || ask.request->priority < first->request->priority)) first = &ask;
  }
  return first == nullptr ? kMasterStage : static_cast<StageIndex>(first - app.asks.data()) + kMasterStage;
}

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
  apps_[app] = {.is_followed = follows(run.ledger().app(app))};
  touch(app);
}

void WaitObserver::asks_changed(const RunView& /*run*/, AppId app) { touch(app); }

void WaitObserver::container_started(const RunView& run, ContainerId container) {
  touch(run.ledger().container(container).app);
}

void WaitObserver::app_ended(const RunView& run, AppId app) {
  if (!std::exchange(apps_[app].is_followed, false)) return;
  stop_pending(run, app, run.ledger().now());
  if (const auto& refusal = run.ledger().app(app).refusal) refused(run, app, *refusal);
}

void WaitObserver::settled(const RunView& run) {
  const Millis now = run.ledger().now();
  const bool ends_lull = is_stale_ && now - last_change_ >= kLongLull;
  review_touched(run, now);
  is_stale_ = !pending_.empty() && !can_afford_round(run) && !ends_lull;
  saw_every_change_ = saw_every_change_ && !is_stale_;
  // The state in a lull is one change away from the present one, and any number away from the last that was seen.
  ask(run, is_stale_ ? fresh_ : pending_, ends_lull ? last_change_ : now);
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

void WaitObserver::touch(AppId app) {
  if (app < apps_.size() && apps_[app].is_followed) touched_.push_back(app);
}

void WaitObserver::review_touched(const RunView& run, Millis now) {
  fresh_.clear();
  for (const AppId id : touched_) {
    Followed& followed = apps_[id];
    if (!followed.is_followed) continue;
    const App& app = run.ledger().app(id);
    if (app.unmet == 0 || phase_of(app) != followed.spell.phase) stop_pending(run, id, now);
    if (app.unmet == 0 || followed.place != kNoId) continue;
    followed.place = static_cast<std::uint32_t>(pending_.size());
    followed.spell = {.from = now, .phase = phase_of(app)};
    pending_.push_back(id);
    fresh_.push_back(id);
  }
  touched_.clear();
}

void WaitObserver::ask(const RunView& run, const std::vector<AppId>& apps, Millis since) {
  if (apps.empty()) return;
  const bool is_brief = depth_ == Depth::kCauses;
  std::vector<Reason> reasons;
  if (is_brief && explainable_ != nullptr) {
    reasons = explainable_->causes_of(apps);
  } else {
    // What a policy cannot explain is taken for a lack of room.
    for (const AppId app : apps) reasons.push_back(run.policy().explain(app).value_or(Reason{Cause::kClusterFull}));
  }
  if (&apps == &pending_ && name_wait_cycles(run, apps, reasons)) credit_ -= kCostOfWords * run.ledger().live_nodes();
  for (std::size_t index = 0; index < apps.size(); ++index) {
    Spell& spell = apps_[apps[index]].spell;
    Reason& reason = reasons[index];
    if (is_brief) reason.detail.clear();
    if (reason.cause != spell.reason.cause || reason.queue != spell.reason.queue ||
        reason.detail != spell.reason.detail) {
      close_spell(run, apps[index], std::max(since, spell.from));
      spell.reason = std::move(reason);
    }
    if (!is_brief) spell.stage = first_unmet_stage(run.ledger().app(apps[index]));
  }
}

void WaitObserver::close_spell(const RunView& run, AppId app, Millis at) {
  Spell& spell = apps_[app].spell;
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
  if (depth_ == Depth::kDetails) return true;
  credit_ += kIncomePerChange;
  if (credit_ < 0) return false;
  credit_ -= std::ssize(pending_) * (explainable_ != nullptr ? 1 : kCostOfWords) + run.ledger().live_nodes() / 4;
  return true;
}

}  // namespace fairway
