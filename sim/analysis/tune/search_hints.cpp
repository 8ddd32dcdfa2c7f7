#include "sim/analysis/tune/search_hints.h"

#include <set>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/analysis/tune/knobs.h"

namespace fairway {
namespace {

std::vector<std::string> leaves_of(const Expectation& target, const Scenario& scenario, const Metrics& metrics) {
  std::set<QueueId> used;
  const std::optional<std::uint32_t> named = scenario.workload->find(target.name);
  for (std::uint32_t index = 0; index < metrics.apps.size(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    if (app.queue == kNoId || (target.subject == SubjectKind::kApp && index != named)) continue;
    if (target.subject != SubjectKind::kUser || metrics.users[app.user].name == target.name) used.insert(app.queue);
  }
  const std::vector<QueueId> tops =
      queues_named(target.subject == SubjectKind::kQueue ? target.name : "root", metrics.queues);
  std::vector<std::string> leaves;
  for (const QueueId queue : used) {
    const std::string& path = metrics.queues[queue].name;
    if (!tops.empty() && is_within(path, metrics.queues[tops.front()].name)) leaves.push_back(path);
  }
  return leaves;
}

bool wants_more(const Verdict& verdict) {
  const Expectation& target = verdict.expectation;
  const bool is_too_high = target.max && (!target.min || verdict.got > *target.max);
  if (target.measure.info->is_use()) return !is_too_high;
  return !target.measure.info->is_cost() || is_too_high;
}

}  // namespace

SearchHints SearchHints::of(const Scenario& scenario, const Evaluation& today) {
  SearchHints hints;
  for (const Verdict& verdict : today.verdicts) {
    hints.targets.push_back({leaves_of(verdict.expectation, scenario, today.metrics), wants_more(verdict)});
  }
  for (const QueueMetrics& queue : today.metrics.queues) hints.shares[queue.name] = queue.use.dominant_share;
  return hints;
}

}  // namespace fairway
