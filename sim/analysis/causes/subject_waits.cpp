#include "sim/analysis/causes/subject_waits.h"

#include <algorithm>
#include <tuple>

#include "sim/analysis/causes/what_if/reliefs.h"
#include "sim/analysis/measures/queue_names.h"

namespace fairway {
namespace {

constexpr std::size_t kMostRivalsNamed = 5;

std::string path_of(const Ledger& ledger, QueueId queue) {
  return queue < ledger.queues().size() ? ledger.queues()[queue].path : "";
}

}  // namespace

bool WaitSubject::covers(const Ledger& ledger, const App& app) const {
  if (kind == SubjectKind::kApp) return apps.contains(app.index);
  if (kind == SubjectKind::kUser) return app.submission->user == name;
  if (kind == SubjectKind::kCluster) return true;
  QueueId queue = app.queue == kNoId && app.refusal ? app.refusal->queue : app.queue;
  if (queue == kNoId) return app.submission->queue == name;
  for (; queue != kNoId; queue = ledger.queues()[queue].parent) {
    if (names_queue(name, ledger.queues()[queue].path)) return true;
  }
  return false;
}

Millis SubjectObserver::waited_so_far() const {
  return waits_.waited_ms + open_time(subject_.from, std::min(ledger_->now(), subject_.to));
}

void SubjectObserver::run_started(const RunView& run) {
  ledger_ = &run.ledger();
  WaitObserver::run_started(run);
}

void SubjectObserver::container_started(const RunView& run, ContainerId id) {
  WaitObserver::container_started(run, id);
  const App& app = ledger_->app(ledger_->container(id).app);
  if (app.containers.size() == 1 && follows(app)) count_running(ledger_->now(), 1);
}

void SubjectObserver::container_ended(const RunView& run, ContainerId id) {
  WaitObserver::container_ended(run, id);
  const Container& container = ledger_->container(id);
  const App& app = ledger_->app(container.app);
  if (has_stopped() || !follows(app)) return;
  if (container.outcome == ContainerOutcome::kFinished && container.stage != kMasterStage) ++waits_.tasks;
  if (app.containers.empty()) count_running(ledger_->now(), -1);
}

void SubjectObserver::count_running(Millis now, int change) {
  const bool is_in_span = now > std::max(running_since_, subject_.from) && running_since_ < subject_.to;
  if (is_in_span) waits_.most_at_once = std::max(waits_.most_at_once, running_);
  running_ += change;
  running_since_ = now;
}

void SubjectObserver::app_ended(const RunView& run, AppId app) {
  WaitObserver::app_ended(run, app);
  if (!follows(ledger_->app(app))) return;
  record(ledger_->app(app));
  if (waits_.apps != std::ssize(subject_.apps)) return;
  stop_following(run);
  run.update_shares(SharesRead::kOfAllQueues);
  waits_.queues = ledger_->queues();
  waits_.partitions = ledger_->partitions();
}

void SubjectObserver::run_ended(const RunView& run) {
  WaitObserver::run_ended(run);
  count_running(ledger_->now(), 0);
  for (const AppId id : run.live_apps()) {
    const App& app = ledger_->app(id);
    if (!follows(app)) continue;
    record(app);
    waits_.tasks += std::ranges::count_if(
        app.containers, [&](ContainerId task) { return ledger_->container(task).stage != kMasterStage; });
    waits_.tasks_lacking += app.unmet - app.ask(kMasterStage).count;
  }
  if (!has_stopped()) {
    waits_.queues = ledger_->queues();
    waits_.partitions = ledger_->partitions();
  }
  std::ranges::stable_sort(waits_.causes, std::greater{}, [](const WaitCause& cause) {
    return std::tuple{cause.is_refusal, cause.is_endless, cause.ms};
  });
  for (const auto& [rival, ms] : rivals_) waits_.rivals.push_back({rival.first, path_of(*ledger_, rival.second), ms});
  std::ranges::stable_sort(waits_.rivals, std::greater{}, &Rival::ms);
  waits_.rivals.resize(std::min(waits_.rivals.size(), kMostRivalsNamed));
}

WaitCause& SubjectObserver::entry_for(Cause cause, bool is_refusal) {
  for (WaitCause& entry : waits_.causes) {
    if (entry.cause == cause && entry.is_refusal == is_refusal) return entry;
  }
  return waits_.causes.emplace_back(WaitCause{.cause = cause, .is_refusal = is_refusal});
}

void SubjectObserver::waited(const RunView& /*run*/, AppId id, const Spell& spell) {
  const bool is_endless = spell.is_endless && subject_.to >= kForever;
  const Millis from = std::max(spell.from, subject_.from);
  const Millis length =
      std::max<Millis>(0, std::min(spell.is_endless && !is_endless ? kForever : spell.to, subject_.to) - from);
  if (length == 0 && !is_endless) return;
  waits_.waited_ms += length;
  waits_.under_guarantee_ms += spell.is_under_guarantee ? length : 0;
  waits_.endless += is_endless ? 1 : 0;
  if (spell.rival_queue != kNoId) rivals_[{spell.rival, spell.rival_queue}] += length;
  if (is_limit_on_admission(spell.seen.cause) && length > longest_hold_) {
    longest_hold_ = length;
    waits_.limit_on_the_next = spell.seen;
  }

  WaitCause& cause = entry_for(spell.reason.cause, false);
  cause.ms += length;
  if (!is_endless && (length <= cause.longest_ms || cause.is_endless)) return;
  const App& app = ledger_->app(id);
  cause = {.cause = cause.cause,
           .ms = cause.ms,
           .is_endless = is_endless,
           .detail = spell.reason.detail,
           .app = app.index,
           .queue = path_of(*ledger_, app.queue),
           .limiting_queue = path_of(*ledger_, spell.reason.queue),
           .rival_queue = path_of(*ledger_, spell.rival_queue),
           .stage = spell.stage,
           .at = from,
           .longest_ms = length};
}

void SubjectObserver::refused(const RunView& /*run*/, AppId id, const Reason& reason) {
  if (ledger_->now() < subject_.from || ledger_->now() >= subject_.to) return;
  ++waits_.refused;
  WaitCause& cause = entry_for(reason.cause, true);
  if (!cause.detail.empty()) return;
  cause = {.cause = reason.cause,
           .is_refusal = true,
           .detail = reason.detail,
           .app = ledger_->app(id).index,
           .queue = path_of(*ledger_, ledger_->app(id).queue),
           .limiting_queue = path_of(*ledger_, reason.queue),
           .at = ledger_->now()};
}

void SubjectObserver::record(const App& app) {
  ++waits_.apps;
  waits_.finished += app.outcome == AppOutcome::kFinished ? 1 : 0;
  waits_.killed += app.outcome == AppOutcome::kKilled ? 1 : 0;
  waits_.queue = path_of(*ledger_, app.queue);
  waits_.outcome = app.outcome;
  waits_.submitted = app.submitted;
  waits_.first_task = app.first_task.value_or(kForever);
  waits_.ended = app.ended.value_or(kForever);
}

}  // namespace fairway
