#include "sim/analysis/causes/trial.h"

#include <algorithm>
#include <tuple>

#include "sim/analysis/measures/metrics_collector.h"
#include "sim/engine/simulation.h"

namespace fairway {
namespace {

constexpr std::size_t kMostPayersNamed = 3;

/// Scheduling is chaotic enough for any change to move a wait by a hundredth.
bool is_clearly_less(Millis less, Millis than) { return less < than && than - less >= than / 100; }

bool is_refused(const AppMetrics& app) {
  return app.outcome == AppOutcome::kRejected || app.outcome == AppOutcome::kFailed;
}

}  // namespace

Trial run_trial(const Scenario& scenario, std::uint32_t app, bool every_heartbeat, const Warn& warn) {
  AppWaitsObserver observer{app};
  MetricsCollector collector{{}};
  const RunResult result = simulate(scenario, {every_heartbeat, {&observer, &collector}, warn});
  return {observer.waits(), collector.finish(scenario, result)};
}

Scenario with_setting(Scenario scenario, const Setting& setting) {
  for (const auto& [key, value] : setting) scenario.properties.set(key, value, {"--set"});
  return scenario;
}

bool is_better(const AppWaits& after, const AppWaits& before) {
  // Cutting a wait short by ending the app is no help.
  if (!after.was_submitted || after.is_refused()) return false;
  const bool has_finished = after.outcome == AppOutcome::kFinished;
  if (before.is_refused()) return after.tasks > 0 || has_finished;
  if (has_finished != (before.outcome == AppOutcome::kFinished)) return has_finished;
  if (after.is_endless() != before.is_endless()) return before.is_endless() && after.tasks >= before.tasks;
  if (after.is_endless()) return after.tasks > before.tasks;
  if (has_finished) return is_clearly_less(after.waited_ms, before.waited_ms);
  if (after.tasks != before.tasks) return after.tasks > before.tasks && after.waited_ms <= before.waited_ms;
  const bool is_cut_short = after.outcome == AppOutcome::kKilled && before.outcome != AppOutcome::kKilled;
  return !is_cut_short && is_clearly_less(after.waited_ms, before.waited_ms);
}

void name_payers(Fix& fix, const Workload& workload, std::uint32_t app, const Metrics& before, const Metrics& after) {
  const auto loss = [&](std::uint32_t index) {
    const AppMetrics& old = before.apps[index];
    const AppMetrics& now = after.apps[index];
    const bool waits_longer = !is_refused(old) && is_clearly_less(old.pending, now.pending);
    return std::tuple{is_refused(now) && !is_refused(old), waits_longer ? now.pending - old.pending : 0,
                      std::max<std::int64_t>(std::int64_t{now.preemptions} - old.preemptions, 0)};
  };
  std::vector<std::uint32_t> losers;
  for (std::uint32_t index = 0; index < after.apps.size(); ++index) {
    if (index != app && loss(index) != decltype(loss(index)){}) losers.push_back(index);
  }
  std::ranges::stable_sort(losers, std::greater{}, loss);
  fix.payer_count = std::ssize(losers);
  losers.resize(std::min(losers.size(), kMostPayersNamed));
  for (const std::uint32_t index : losers) {
    const AppMetrics& old = before.apps[index];
    fix.payers.push_back({.app = workload.app(index).submission.name,
                          .queue = old.queue < before.queues.size() ? before.queues[old.queue].name : "",
                          .waited_before_ms = old.pending,
                          .waited_ms = after.apps[index].pending,
                          .more_preemptions = std::get<2>(loss(index)),
                          .is_refused = std::get<0>(loss(index))});
  }
}

std::string largest_borrower(const Trial& trial) {
  std::string borrower;
  double most = 0;
  for (const QueueMetrics& queue : trial.metrics.queues) {
    const double excess = dominant_share(each_max(queue.use.peak - queue.guaranteed, {}), trial.metrics.total);
    if (!queue.is_leaf || queue.name == trial.waits.queue || excess <= most) continue;
    borrower = queue.name;
    most = excess;
  }
  return borrower;
}

}  // namespace fairway
