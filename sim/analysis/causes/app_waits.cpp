#include "sim/analysis/causes/app_waits.h"

#include <algorithm>
#include <tuple>

namespace fairway {
namespace {

std::string path_of(const Ledger& ledger, QueueId queue) {
  return queue < ledger.queues().size() ? ledger.queues()[queue].path : "";
}

}  // namespace

void AppWaitsObserver::container_ended(const RunView& run, ContainerId id) {
  const Container& container = run.ledger().container(id);
  if (container.outcome == ContainerOutcome::kFinished && container.stage != kMasterStage &&
      follows(run.ledger().app(container.app))) {
    ++waits_.tasks;
  }
}

void AppWaitsObserver::app_ended(const RunView& run, AppId app) {
  WaitObserver::app_ended(run, app);
  if (follows(run.ledger().app(app))) record(run.ledger(), run.ledger().app(app));
}

void AppWaitsObserver::run_ended(const RunView& run) {
  WaitObserver::run_ended(run);
  const Ledger& ledger = run.ledger();
  for (const AppId id : run.live_apps()) {
    const App& app = ledger.app(id);
    if (!follows(app)) continue;
    record(ledger, app);
    waits_.tasks += std::ranges::count_if(
        app.containers, [&](ContainerId container) { return ledger.container(container).stage != kMasterStage; });
    waits_.tasks_lacking = app.unmet - app.ask(kMasterStage).count;
  }
  std::ranges::stable_sort(waits_.causes, std::greater{}, [](const WaitCause& cause) {
    return std::tuple{cause.is_refusal, cause.is_endless, cause.ms};
  });
}

void AppWaitsObserver::waited(const RunView& run, AppId /*app*/, const Spell& spell) {
  auto cause = std::ranges::find(waits_.causes, spell.reason.cause, &WaitCause::cause);
  if (cause == waits_.causes.end()) cause = waits_.causes.insert(cause, {.cause = spell.reason.cause});
  waits_.waited_ms += spell.length();
  cause->ms += spell.length();
  if (spell.length() <= cause->longest_ms && !spell.is_endless) return;
  cause->is_endless = spell.is_endless;
  cause->detail = spell.reason.detail;
  cause->limiting_queue = path_of(run.ledger(), spell.reason.queue);
  cause->stage = spell.stage;
  cause->at = spell.from;
  cause->longest_ms = spell.length();
}

void AppWaitsObserver::refused(const RunView& run, AppId /*app*/, const Reason& reason) {
  waits_.causes.push_back({.cause = reason.cause,
                           .is_refusal = true,
                           .detail = reason.detail,
                           .limiting_queue = path_of(run.ledger(), reason.queue),
                           .at = run.ledger().now()});
}

void AppWaitsObserver::record(const Ledger& ledger, const App& app) {
  waits_.was_submitted = true;
  waits_.queue = path_of(ledger, app.queue);
  waits_.outcome = app.outcome;
  waits_.queues = ledger.queues();
  waits_.partitions = ledger.partitions();
}

}  // namespace fairway
