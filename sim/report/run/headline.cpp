#include "sim/report/run/headline.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sim/io/text/figures.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {
namespace {

constexpr double kHourMs = 3'600'000;

std::string list_apps(const Workload& workload, std::span<const std::uint32_t> apps) {
  constexpr std::size_t kMostNamed = 8;
  std::string text;
  for (const std::uint32_t app : apps.first(std::min(apps.size(), kMostNamed))) {
    if (!text.empty()) text += app == apps.back() ? " and " : ", ";
    text += workload.app(app).submission.name;
  }
  return apps.size() > kMostNamed ? fmt::format("{} and {} more", text, apps.size() - kMostNamed) : text;
}

std::string describe_gpu_hours(double gpu_ms) {
  const double hours = gpu_ms / kHourMs;
  return fmt::format("{:.{}f}", hours, hours < 10 && hours > 0 ? 2 : 0);
}

std::string ending_of(const Evaluation& evaluation) {
  const std::string time = describe_time(evaluation.result.end);
  if (evaluation.result.ending == Ending::kAllAppsEnded) return "All apps ended by " + time;
  if (evaluation.result.is_thrashing) return "STUCK at " + time + ": preemption recurs, and no work gets done";
  if (evaluation.result.ending == Ending::kReachedUntil) {
    const Millis since = evaluation.result.stuck_since;
    return "Stopped at " + time + " (until)" +
           (since == kForever ? "" : ", STUCK since " + describe_time(since) + ": nothing can change any more");
  }
  const bool is_starving = evaluation.metrics.cluster.pending.max == kForever;
  return (is_starving ? "STUCK at " : "Settled at ") + time + ": apps remain, and nothing can change any more";
}

Statement ending_statement(const Evaluation& evaluation) {
  const Metrics& metrics = evaluation.metrics;
  Statement statement{fmt::format("{}. {}: {}; {}.", ending_of(evaluation), count_of(metrics.cluster.apps, "app"),
                                  describe_outcomes(metrics.cluster.outcomes),
                                  count_of(evaluation.result.allocations, "container"))};
  statement.is_trouble = evaluation.result.is_thrashing || evaluation.result.stuck_since < kForever;
  for (const auto& [app, setback] : metrics.setbacks) {
    if (statement.is_trouble && setback.cause && metrics.apps[app].ended == kForever) statement.apps.push_back(app);
  }
  return statement;
}

void add_troubles(std::vector<Statement>& lines, const Workload& workload, const Metrics& metrics) {
  for (const Deadlock& deadlock : metrics.deadlocks) {
    const std::int64_t gpus = deadlock.idle.gpus() / metrics.types.scale(kGpus);
    lines.push_back({fmt::format("A deadlock holds {} idle: {} are half started, and wait for each other's containers.",
                                 gpus > 0 ? count_of(gpus, "GPU") : metrics.types.describe(deadlock.idle),
                                 list_apps(workload, deadlock.apps)),
                     true, deadlock.apps});
  }
  if (const GpuWaste& waste = metrics.cluster.gpu_waste; waste.idle_ms + waste.lost_ms >= kHourMs / 100) {
    lines.push_back({fmt::format("GPU-hours wasted: {} held idle, {} lost to preemption, failures and restarts.",
                                 describe_gpu_hours(waste.idle_ms), describe_gpu_hours(waste.lost_ms))});
  }
  if (metrics.cluster.deadlines_missed == 0) return;
  std::vector<std::uint32_t> late;
  for (std::uint32_t app = 0; app < metrics.apps.size(); ++app) {
    if (metrics.apps[app].missed_deadline) late.push_back(app);
  }
  lines.push_back(
      {fmt::format("{} missed: {}.", count_of(std::ssize(late), "deadline"), list_apps(workload, late)), true, late});
}

}  // namespace

std::vector<Statement> headline_of(const Scenario& scenario, const Evaluation& evaluation) {
  const Metrics& metrics = evaluation.metrics;
  std::vector<Statement> lines{{fmt::format("{}: {} ({}), {} policy", scenario.file, count_of(metrics.nodes, "node"),
                                            metrics.types.describe(metrics.total), scenario.policy)}};
  if (metrics.cluster.apps == 0) {
    lines.push_back({"The scenario has no apps."});
    return lines;
  }
  lines.push_back(ending_statement(evaluation));
  if (const PreemptionLoss& lost = metrics.cluster.preempted; lost.containers > 0) {
    lines.push_back({fmt::format("Preemption took {} and threw away {} of their work.",
                                 count_of(lost.containers, "container"), describe_time(lost.work_ms))});
  }
  add_troubles(lines, *scenario.workload, metrics);
  if (metrics.warmup > 0)
    lines.push_back({"Use, waits and preemptions leave out the first " + describe_time(metrics.warmup) + "."});
  return lines;
}

}  // namespace fairway
