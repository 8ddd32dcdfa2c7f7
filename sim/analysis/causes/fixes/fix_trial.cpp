#include "sim/analysis/causes/fixes/fix_trial.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <tuple>

#include "sim/analysis/experiment/interruption.h"
#include "sim/analysis/measures/metrics_collector.h"
#include "sim/analysis/measures/queue_names.h"

namespace fairway {
namespace {

constexpr std::size_t kMostPayersNamed = 3;
constexpr std::int64_t kRerunAllowance = WaitObserver::kUsualAllowance / 20;

constexpr std::array kComparedFigures{&SubjectWaits::apps,    &SubjectWaits::finished, &SubjectWaits::killed,
                                      &SubjectWaits::refused, &SubjectWaits::endless,  &SubjectWaits::waited_ms,
                                      &SubjectWaits::tasks};

/// Scheduling is chaotic enough for any change to move a wait by a hundredth.
bool is_clearly_less(Millis less, Millis than) { return less < than && than - less >= than / 100; }

bool is_refused(const AppMetrics& app) {
  return app.outcome == AppOutcome::kRejected || app.outcome == AppOutcome::kFailed;
}

bool belongs_to(const WaitSubject& subject, const Metrics& metrics, std::uint32_t index) {
  const AppMetrics& app = metrics.apps[index];
  if (subject.kind == SubjectKind::kUser) return metrics.users[app.user].name == subject.name;
  for (QueueId queue = app.queue; subject.kind == SubjectKind::kQueue && queue != kNoId;
       queue = metrics.queues[queue].parent) {
    if (names_queue(subject.name, metrics.queues[queue].name)) return true;
  }
  return subject.apps.contains(index);
}

Payer loss_between(const AppMetrics& old, const AppMetrics& now) {
  const bool waits_longer = !is_refused(old) && is_clearly_less(old.pending, now.pending);
  const bool is_held_up = now.ended < kForever && old.ended < kForever &&
                          is_clearly_less(old.submitted, now.submitted) && now.ended > old.ended;
  return {.waited_before_ms = old.pending,
          .waited_ms = waits_longer ? now.pending : std::min(old.pending, now.pending),
          .more_preemptions = std::max<std::int64_t>(std::int64_t{now.preemptions} - old.preemptions, 0),
          .more_lost_work_ms = std::max<Millis>(now.lost_work_ms - old.lost_work_ms, 0),
          .later_end_ms = is_held_up ? now.ended - old.ended : 0,
          .is_refused = is_refused(now) && !is_refused(old),
          .never_starts = now.first_task == kForever && old.first_task < kForever,
          .never_finishes = now.outcome != AppOutcome::kFinished && old.outcome == AppOutcome::kFinished};
}

auto weight_of(const Payer& payer) {
  return std::tuple{
      payer.is_refused,     payer.never_starts,
      payer.never_finishes, std::max<Millis>(payer.waited_ms - payer.waited_before_ms, 0) + payer.more_lost_work_ms,
      payer.later_end_ms,   payer.more_preemptions};
}

FixTrial measure(const Scenario& scenario, SubjectObserver observer, RunOptions run) {
  MetricsCollector collector{{}};
  run.observers = {&observer, &collector};
  const RunResult result = simulate(scenario, run);
  return {observer.waits(), collector.finish(scenario, result)};
}

SubjectWaits time_waits(const Scenario& scenario, const WaitSubject& subject, RunOptions run,
                        const SubjectWaits* to_beat) {
  // Apps that all finish can be helped only by a shorter wait.
  const bool is_race = to_beat != nullptr && subject.kind == SubjectKind::kApp && !to_beat->is_endless() &&
                       to_beat->finished == std::ssize(subject.apps);
  SubjectObserver observer{subject, std::nullopt};
  run.observers = {&observer};
  run.should_stop = [&] { return observer.is_done() || (is_race && observer.waited_so_far() > to_beat->waited_ms); };
  simulate(scenario, run);
  SubjectWaits waits;
  for (const auto figure : kComparedFigures) waits.*figure = observer.waits().*figure;
  return waits;
}

}  // namespace

FixTrial run_first_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options) {
  return measure(scenario, {subject, Detail::kWithWords},
                 {.every_heartbeat = options.every_heartbeat, .warn = options.warn});
}

FixTrial run_whole_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options) {
  return measure(scenario, {subject, Detail::kCauseOnly, kRerunAllowance}, {options.every_heartbeat});
}

SubjectWaits run_quick_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options) {
  SubjectObserver observer{subject, Detail::kCauseOnly, kRerunAllowance};
  RunOptions run{options.every_heartbeat, {&observer}};
  if (!options.makes_full_reruns) run.should_stop = [&] { return observer.is_done(); };
  simulate(scenario, run);
  return observer.waits();
}

SubjectWaits run_timed_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options,
                             const SubjectWaits* to_beat) {
  if (options.makes_full_reruns) return run_quick_trial(scenario, subject, options);
  return time_waits(scenario, subject, {options.every_heartbeat}, to_beat);
}

std::vector<std::optional<SubjectWaits>> share_timed_trials(const Scenario& scenario, std::span<const Setting> settings,
                                                            const WaitSubject& subject, const DiagnosisOptions& options,
                                                            const SubjectWaits* to_beat) {
  const auto make = [&](const Setting& setting, SharedRun& shared) {
    const SubjectWaits waits = time_waits(changed(scenario, ScenarioChange::of(setting)), subject,
                                          {.every_heartbeat = options.every_heartbeat, .shared = &shared}, to_beat);
    std::ostringstream line;
    for (const auto figure : kComparedFigures) line << waits.*figure << ' ';
    return line.str();
  };
  std::vector<std::optional<SubjectWaits>> trials(settings.size());
  const auto take = [&](std::size_t place, std::string_view result) {
    std::istringstream line{std::string{result}};
    SubjectWaits& waits = trials[place].emplace();
    for (const auto figure : kComparedFigures) line >> waits.*figure;
  };
  share_trials(scenario, settings, {options.sharing, options.jobs, make, take, is_interrupted});
  return trials;
}

bool is_better(const SubjectWaits& after, const SubjectWaits& before) {
  // Cutting a wait short by ending an app is no help.
  if (after.apps < before.apps || after.refused > before.refused || after.finished < before.finished) return false;
  if (after.refused < before.refused) return after.tasks > before.tasks || after.finished > before.finished;
  if (after.finished > before.finished) return true;
  if (after.endless != before.endless) return after.endless < before.endless && after.tasks >= before.tasks;
  if (after.is_endless()) return after.tasks > before.tasks;
  if (after.finished == after.apps) return is_clearly_less(after.waited_ms, before.waited_ms);
  if (after.tasks != before.tasks) return after.tasks > before.tasks && after.waited_ms <= before.waited_ms;
  return after.killed <= before.killed && is_clearly_less(after.waited_ms, before.waited_ms);
}

void name_payers(Fix& fix, const Workload& workload, const WaitSubject& subject, const Metrics& before,
                 const Metrics& after) {
  const auto loss = [&](std::uint32_t index) { return weight_of(loss_between(before.apps[index], after.apps[index])); };
  std::vector<std::uint32_t> losers;
  for (std::uint32_t index = 0; index < after.apps.size(); ++index) {
    if (loss(index) != weight_of({}) && !belongs_to(subject, before, index)) losers.push_back(index);
  }
  std::ranges::stable_sort(losers, std::greater{}, loss);
  fix.payer_count = std::ssize(losers);
  losers.resize(std::min(losers.size(), kMostPayersNamed));
  for (const std::uint32_t index : losers) {
    const AppMetrics& old = before.apps[index];
    Payer& payer = fix.payers.emplace_back(loss_between(old, after.apps[index]));
    payer.app = workload.app(index).submission.name;
    payer.queue = old.queue < before.queues.size() ? before.queues[old.queue].name : "";
    payer.waited_ms = after.apps[index].pending;
  }
}

std::string largest_borrower(const Metrics& metrics, const std::string& own) {
  std::string borrower;
  double most = 0;
  for (const QueueMetrics& queue : metrics.queues) {
    const double excess = dominant_share(each_max(queue.use.peak - queue.guaranteed, {}), metrics.total);
    if (!queue.is_leaf || queue.name == own || excess <= most) continue;
    borrower = queue.name;
    most = excess;
  }
  return borrower;
}

}  // namespace fairway
