#include "sim/analysis/tune/search_hints.h"

#include <set>

#include "sim/analysis/causes/diagnosis.h"
#include "sim/analysis/causes/fixes/fix_search.h"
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

std::vector<Assignments> remedies_of(const Expectation& target, const Scenario& scenario) {
  constexpr std::size_t kMostCauses = 3;
  WaitSubject subject{target.subject, target.name};
  if (target.subject == SubjectKind::kCluster) subject = {SubjectKind::kQueue, "root"};
  if (target.subject == SubjectKind::kApp)
    subject = subject_of_app(scenario, scenario.workload->find(target.name).value_or(0));
  const Diagnosis diagnosis = diagnose(scenario, subject, {.tries_fixes = false});
  SubjectWaits waits = diagnosis.waits;
  if (diagnosis.overruled) waits.causes.insert(waits.causes.begin() + 1, *diagnosis.overruled);
  std::vector<Remedy> remedies;
  for (const WaitCause& cause : std::span{waits.causes}.first(std::min(waits.causes.size(), kMostCauses))) {
    if (cause.ms * 20 < waits.waited_ms && !cause.is_endless && !cause.is_refusal) continue;
    std::ranges::move(remedies_for(scenario, waits, cause, ""), std::back_inserter(remedies));
  }
  // Each idea at its strongest first: shrinking takes back what is not needed.
  std::vector<Assignments> settings;
  for (std::size_t rank = 1; rank <= 3; ++rank) {
    for (const Remedy& remedy : remedies) {
      if (rank <= remedy.strengths.size()) settings.push_back(remedy.strengths[remedy.strengths.size() - rank]);
    }
  }
  return settings;
}

}  // namespace

std::vector<Assignments> SearchHints::openings() const {
  constexpr std::size_t kMostRanks = 8;
  std::vector<Assignments> all;
  for (std::size_t rank = 0; rank < kMostRanks; ++rank) {
    Assignments together;
    for (const Target& target : targets) {
      if (rank < target.remedies.size()) together.insert(target.remedies[rank].begin(), target.remedies[rank].end());
    }
    if (!together.empty()) all.push_back(std::move(together));
  }
  return all;
}

SearchHints SearchHints::of(const Scenario& scenario, const Evaluation& today, const Protection& protection) {
  // Each diagnosis takes a few runs.
  int diagnoses_left = 8;
  SearchHints hints;
  for (const Verdict& verdict : today.verdicts) {
    hints.targets.push_back({leaves_of(verdict.expectation, scenario, today.metrics), wants_more(verdict)});
    if (!verdict.passed() && wants_more(verdict) && diagnoses_left-- > 0)
      hints.targets.back().remedies = remedies_of(verdict.expectation, scenario);
  }
  for (std::size_t queue = 0; queue < protection.size(); ++queue) hints.targets.push_back({{protection.queue(queue)}});
  for (const QueueMetrics& queue : today.metrics.queues) hints.shares[queue.name] = queue.use.dominant_share;
  return hints;
}

}  // namespace fairway
