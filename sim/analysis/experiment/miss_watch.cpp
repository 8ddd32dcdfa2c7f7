#include "sim/analysis/experiment/miss_watch.h"

#include <algorithm>
#include <optional>

#include "sim/analysis/measures/queue_names.h"
#include "sim/scenario/measures/metrics.h"

namespace fairway {
namespace {

/// Clear of the verdict's tolerance.
bool exceeds(std::int64_t value, double max) { return static_cast<double>(value) >= max + 1; }

/// A queue that is removed and made again is judged by its last life alone.
bool is_lasting_queue(const RunView& run, const std::string& name) {
  const auto is_refresh = [](const ScenarioEvent& event) { return !event.set.entries().empty(); };
  const auto is_named = [&](const QueueSummary& queue) { return names_queue(name, queue.path); };
  return std::ranges::none_of(run.scenario().events, is_refresh) &&
         std::ranges::count_if(run.ledger().queues(), is_named) == 1;
}

}  // namespace

void MissWatch::run_started(const RunView& run) {
  for (const Expectation& expectation : run.scenario().expectations) {
    if (expectation.subject != SubjectKind::kQueue || is_lasting_queue(run, expectation.name)) watch(run, expectation);
  }
}

void MissWatch::watch(const RunView& run, const Expectation& expectation) {
  if (!expectation.max) return;
  const Workload& workload = *run.scenario().workload;
  Bound bound{{expectation.subject, expectation.name}, *expectation.max};
  const bool is_of_app = expectation.subject == SubjectKind::kApp;
  if (const std::optional<std::uint32_t> app = workload.find(expectation.name); app && is_of_app) {
    bound.subject.apps = {*app};
  }
  const std::string_view measure = expectation.measure.info->name;
  if (measure == "end" && is_of_app) ends_.push_back(bound);
  if (measure == "preemptions") preemptions_.push_back({bound});
  if (measure == "wait") waits_.push_back({bound, expectation.measure.variant, workload.size()});
}

void MissWatch::app_submitted(const RunView& run, AppId app) {
  const App& record = run.ledger().app(app);
  for (WaitBound& bound : waits_) {
    if (record.queue != kNoId && !bound.subject.covers(run.ledger(), record)) --bound.most_apps;
  }
}

void MissWatch::app_ended(const RunView& run, AppId app) {
  settled(run);
  std::erase_if(ends_, [&](const Bound& bound) { return bound.subject.covers(run.ledger(), run.ledger().app(app)); });
}

void MissWatch::container_started(const RunView& run, ContainerId container) {
  const App& app = run.ledger().app(run.ledger().container(container).app);
  if (app.first_task != run.ledger().now()) return;
  for (WaitBound& bound : waits_) {
    if (!exceeds(run.ledger().now() - app.submitted, bound.max) || !bound.subject.covers(run.ledger(), app)) continue;
    bound.late_apps.insert(app.index);
    const std::optional<std::int64_t> may_be_late = Distribution::most_above(bound.statistic, bound.most_apps);
    has_missed_ = has_missed_ || (may_be_late && std::ssize(bound.late_apps) > *may_be_late);
  }
}

void MissWatch::container_ended(const RunView& run, ContainerId container) {
  const Container& record = run.ledger().container(container);
  if (record.outcome != ContainerOutcome::kPreempted) return;
  for (PreemptionBound& bound : preemptions_) {
    if (!bound.subject.covers(run.ledger(), run.ledger().app(record.app))) continue;
    has_missed_ = exceeds(++bound.preempted, bound.max) || has_missed_;
  }
}

void MissWatch::settled(const RunView& run) {
  for (const Bound& bound : ends_) has_missed_ = has_missed_ || exceeds(run.ledger().now(), bound.max);
}

}  // namespace fairway
