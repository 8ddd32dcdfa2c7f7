#include "sim/analysis/measures/verdict.h"

#include <algorithm>
#include <cmath>

#include "scheduler/base/spelling.h"
#include "sim/analysis/measures/group_statistics.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/io/text/quantities.h"

namespace fairway {
namespace {

using Measure = Expectation::Measure;
using Subject = Expectation::Subject;

/// Shares are sums of many products, so one that should equal its bound may differ in the last digits.
constexpr double kShareTolerance = 1e-9;

[[noreturn]] void refuse(const Expectation& expectation, const std::string& cause, std::string fix = {}) {
  throw InputError{expectation.origin, "this expectation matches nothing: " + cause, std::move(fix)};
}

[[noreturn]] void refuse_name(const Expectation& expectation, const std::string& kind,
                              const std::vector<std::string>& known) {
  const std::optional<std::string> nearest = nearest_word(expectation.name, known);
  refuse(expectation, "there is no " + kind + " '" + expectation.name + "'",
         nearest ? "did you mean '" + *nearest + "'?" : "");
}

const GroupMetrics& find_queue(const Expectation& expectation, const Metrics& metrics) {
  const std::vector<QueueId> found = queues_named(expectation.name, metrics.queues);
  if (found.empty()) {
    std::vector<std::string> known;
    for (const QueueMetrics& queue : metrics.queues) {
      known.push_back(queue.name);
      known.push_back(queue.name.substr(queue.name.rfind('.') + 1));
    }
    refuse_name(expectation, "queue", known);
  }
  const std::string& first = metrics.queues[found.front()].name;
  const std::string& last = metrics.queues[found.back()].name;
  if (first != last) {
    throw InputError{expectation.origin, "queue '" + expectation.name + "' may be " + first + " or " + last,
                     "give the full path"};
  }
  return metrics.queues[found.back()];
}

const GroupMetrics& find_user(const Expectation& expectation, const Metrics& metrics) {
  std::vector<std::string> known;
  for (const GroupMetrics& user : metrics.users) {
    if (user.name == expectation.name) return user;
    known.push_back(user.name);
  }
  refuse_name(expectation, "user", known);
}

GroupMetrics find_app(const Expectation& expectation, const Workload& workload, const Metrics& metrics) {
  if (const auto index = workload.find(expectation.name)) return group_of_one(metrics, *index);
  std::vector<std::string> known;
  for (std::uint32_t index = 0; index < workload.size(); ++index) known.push_back(workload.app(index).submission.name);
  refuse_name(expectation, "app", known);
}

GroupMetrics find_subject(const Expectation& expectation, const Scenario& scenario, const Metrics& metrics) {
  if (expectation.subject == Subject::kQueue) return find_queue(expectation, metrics);
  if (expectation.subject == Subject::kUser) return find_user(expectation, metrics);
  if (expectation.subject == Subject::kApp) return find_app(expectation, *scenario.workload, metrics);
  return metrics.cluster;
}

double statistic(const Expectation& expectation, const GroupMetrics& group, const Distribution& distribution) {
  if (distribution.count == 0) {
    refuse(expectation, "no app of " + group.name + " was submitted in the time that is measured");
  }
  if (expectation.statistic == Expectation::Statistic::kMean) return static_cast<double>(distribution.mean);
  if (expectation.statistic == Expectation::Statistic::kP50) return static_cast<double>(distribution.p50);
  if (expectation.statistic == Expectation::Statistic::kP95) return static_cast<double>(distribution.p95);
  return static_cast<double>(distribution.max);
}

double utilisation(const Expectation& expectation, const ResourceUse& use, const UsageSample& sample) {
  if (!expectation.resource) {
    return expectation.at ? dominant_share(sample.held, sample.total)
                          : *std::max_element(use.utilisation.begin(), use.utilisation.end());
  }
  const std::size_t type = *expectation.resource;
  if (!expectation.at) return use.utilisation[type];
  return sample.total[type] > 0 ? static_cast<double>(sample.held[type]) / static_cast<double>(sample.total[type]) : 0;
}

double apps_with_outcome(const Expectation& expectation, const GroupMetrics& group) {
  for (const AppOutcome outcome : kAppOutcomes) {
    if (name_of(outcome) == expectation.outcome) return static_cast<double>(group.count(outcome));
  }
  refuse(expectation, "there is no outcome '" + expectation.outcome + "'");
}

double measure(const Expectation& expectation, const GroupMetrics& group, const UsageSample& sample) {
  switch (expectation.measure) {
    case Measure::kWait:
      return statistic(expectation, group, group.wait);
    case Measure::kAdmission:
      return statistic(expectation, group, group.admission);
    case Measure::kPending:
      return statistic(expectation, group, group.pending);
    case Measure::kEnd:
      return static_cast<double>(group.end);
    case Measure::kShare:
      return expectation.at ? dominant_share(sample.held, sample.total) : group.use.dominant_share;
    case Measure::kUtilisation:
      return utilisation(expectation, group.use, sample);
    case Measure::kUsage:
      return static_cast<double>(
          (expectation.at ? sample.held : group.use.peak)[expectation.resource.value_or(kMemory)]);
    case Measure::kPreemptions:
      return static_cast<double>(group.preempted.containers);
    case Measure::kOutcome:
    case Measure::kAppCount:
      break;
  }
  return apps_with_outcome(expectation, group);
}

bool is_share(Measure measure) { return measure == Measure::kShare || measure == Measure::kUtilisation; }

double miss_of(double got, double min, double max, double tolerance) {
  const double bound = std::min(std::max(got, min), max);
  const double distance = std::abs(got - bound);
  return distance <= tolerance ? 0 : distance / std::max(got, bound);
}

}  // namespace

Verdict judge(const Expectation& expectation, const Scenario& scenario, const Metrics& metrics,
              const UsageSample& sample) {
  const GroupMetrics group = find_subject(expectation, scenario, metrics);
  const bool is_outcome = expectation.measure == Measure::kOutcome;
  if (group.apps == 0 && (is_outcome || expectation.measure == Measure::kEnd)) {
    refuse(expectation, group.name + " has no apps");
  }
  if (expectation.at && *expectation.at > scenario.until) {
    refuse(expectation, "the run stops at " + spell_time(scenario.until) + ", before " + spell_time(*expectation.at),
           "raise until:, or lower at:");
  }
  const double got = measure(expectation, group, sample);
  const double min = is_outcome ? static_cast<double>(group.apps) : expectation.min.value_or(0);
  const double max = is_outcome ? min : expectation.max.value_or(HUGE_VAL);
  return {expectation, got, miss_of(got, min, max, is_share(expectation.measure) ? kShareTolerance : 0),
          group.outcomes};
}

bool needs_use_by_user_and_app(const Expectation& expectation) {
  return !expectation.at && (expectation.subject == Subject::kUser || expectation.subject == Subject::kApp) &&
         (is_share(expectation.measure) || expectation.measure == Measure::kUsage);
}

}  // namespace fairway
