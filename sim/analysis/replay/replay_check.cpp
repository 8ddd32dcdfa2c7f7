#include "sim/analysis/replay/replay_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/replay/replay.h"
#include "sim/io/text/figures.h"

namespace fairway {
namespace {

constexpr double kFarOff = 0.2;
/// Heartbeats alone move a time by this much.
constexpr Millis kNegligibleError = 5000;
constexpr std::size_t kMostQueuesNamed = 4;

double error_of(const ReplayedTime& time) {
  return time.recorded_sum > 0 ? time.simulated_sum / time.recorded_sum - 1 : 0;
}

bool is_far_off(const ReplayedTime& time) {
  return std::abs(error_of(time)) > kFarOff &&
         std::abs(time.mean(time.simulated_sum - time.recorded_sum)) > kNegligibleError;
}

std::string describe_error(double error) {
  if (std::abs(error) < 0.01) return error < 0 ? "under 1% shorter" : "under 1% longer";
  return fmt::format("{:.0f}% {}", 100 * std::abs(error), error < 0 ? "shorter" : "longer");
}

std::string likely_reason(const ReplayedGroup& group) {
  const double before_start = group.admission.simulated_sum - group.admission.recorded_sum;
  const double after_start = group.run_time.simulated_sum - group.run_time.recorded_sum;
  if (std::abs(before_start) > std::abs(after_start)) {
    return before_start > 0
               ? "Apps start later than they did: the masters' sizes, the limit on masters or the nodes may differ."
               : "Apps start sooner than they did: a limit, or some of the load, may be missing.";
  }
  return after_start > 0
             ? "Apps run longer than they did: nodes may be missing, or the config may not be the one of that time."
             : "Apps run faster than they did: a limit, or some of the load, may be missing.";
}

}  // namespace

ReplayCheck check_replay(const Scenario& scenario) {
  const Metrics metrics = evaluate(scenario).metrics;
  std::vector<ReplayedGroup> queues = compare_with_record(*scenario.workload, metrics);
  if (queues.empty()) return {};
  const ReplayedGroup all = queues.back();
  queues.pop_back();
  if (all.turnaround.apps == 0 && all.unfinished == 0) return {};

  ReplayCheck check{.error = error_of(all.turnaround), .use = std::ranges::max(metrics.cluster.use.utilisation)};
  std::erase_if(queues, [](const ReplayedGroup& queue) { return !is_far_off(queue.turnaround); });
  std::ranges::stable_sort(queues, std::greater{},
                           [](const ReplayedGroup& queue) { return std::abs(error_of(queue.turnaround)); });
  check.is_far_off = !queues.empty() || all.unfinished > 0;

  std::vector<std::string> parts;
  if (all.turnaround.apps > 0) {
    parts.push_back(fmt::format(
        "the mean time from submission to end is {} than in the record, and an app is off by {:.0f}% on average",
        describe_error(check.error), 100 * all.turnaround.error_sum / std::max(1.0, all.turnaround.recorded_sum)));
  }
  for (std::size_t place = 0; place < std::min(queues.size(), kMostQueuesNamed); ++place) {
    parts.push_back(
        fmt::format("in {} it is {}", queues[place].name, describe_error(error_of(queues[place].turnaround))));
  }
  if (queues.size() > kMostQueuesNamed)
    parts.push_back(fmt::format("{} more queues are as far off", queues.size() - kMostQueuesNamed));
  if (all.unfinished > 0) parts.push_back(count_of(all.unfinished, "app") + " that ended then did not finish");
  check.verdict = fmt::format("Replayed under the recorded config, {}.", fmt::join(parts, "; "));

  if (!queues.empty()) check.reasons.push_back(likely_reason(queues.front()));
  for (const auto& [index, setback] : metrics.setbacks) {
    const AppSpec app = scenario.workload->app(index);
    if (!app.recorded.end) continue;
    check.reasons.push_back(fmt::format("{} did not finish: {}.", app.submission.name, setback.detail));
    break;
  }
  return check;
}

}  // namespace fairway
