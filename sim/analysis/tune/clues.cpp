#include "sim/analysis/tune/clues.h"

#include <set>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/analysis/tune/knobs.h"

namespace fairway {
namespace {

std::vector<std::string> leaves_of(const Expectation& target, const Scenario& scenario, const Metrics& metrics) {
  using Subject = Expectation::Subject;
  std::set<QueueId> used;
  const std::optional<std::uint32_t> named = scenario.workload->find(target.name);
  for (std::uint32_t index = 0; index < metrics.apps.size(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    if (app.queue == kNoId || (target.subject == Subject::kApp && index != named)) continue;
    if (target.subject != Subject::kUser || metrics.users[app.user].name == target.name) used.insert(app.queue);
  }
  const std::vector<QueueId> tops =
      queues_named(target.subject == Subject::kQueue ? target.name : "root", metrics.queues);
  std::vector<std::string> leaves;
  for (const QueueId queue : used) {
    const std::string& path = metrics.queues[queue].name;
    if (!tops.empty() && is_within(path, metrics.queues[tops.front()].name)) leaves.push_back(path);
  }
  return leaves;
}

bool wants_more(const Verdict& verdict) {
  using Measure = Expectation::Measure;
  const Expectation& target = verdict.expectation;
  const bool is_too_high = target.max && (!target.min || verdict.got > *target.max);
  if (target.measure >= Measure::kShare && target.measure <= Measure::kUsage) return !is_too_high;
  return target.measure == Measure::kOutcome || target.measure == Measure::kAppCount || is_too_high;
}

}  // namespace

Clues Clues::of(const Scenario& scenario, const Evaluation& today) {
  Clues clues;
  for (const Verdict& verdict : today.verdicts) {
    clues.targets.push_back({leaves_of(verdict.expectation, scenario, today.metrics), wants_more(verdict)});
  }
  for (const QueueMetrics& queue : today.metrics.queues) clues.shares[queue.name] = queue.use.dominant_share;
  return clues;
}

}  // namespace fairway
