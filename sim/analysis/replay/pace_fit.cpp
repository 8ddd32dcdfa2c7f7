#include "sim/analysis/replay/pace_fit.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/scenario/workload/edited_workload.h"

namespace fairway {
namespace {

/// The fit starts from a fast app and slows it until it takes as long as it did. Where limits or rivals explain its
/// time, it stays fast.
constexpr double kFirstPace = 0.35;
constexpr double kFastestPace = 0.2;
constexpr double kUnhinderedPace = 0.85;
constexpr int kMostFitRounds = 8;
constexpr std::int64_t kMostFitTasks = 20'000'000;
/// The usual time from a master's container to its first ask.
constexpr Millis kUsualStartup = 4000;

class PacedWorkload final : public EditedWorkload {
 public:
  PacedWorkload(std::shared_ptr<const Workload> plain, Paces paces)
      : EditedWorkload{std::move(plain)}, paces_{std::move(paces)} {}

  [[nodiscard]] AppSpec app(std::uint32_t index) const override {
    AppSpec app = EditedWorkload::app(index);
    const auto pace = paces_.find(index);
    if (pace == paces_.end() || pace->second >= 1) return app;
    StageSpec& stage = app.stages.front();
    const int count = static_cast<int>(std::min(std::ceil(stage.count / pace->second), 1e6));
    if (!stage.elastic) stage.duration = std::max<Millis>(1, stage.duration * stage.count / count);
    stage.count = count;
    if (!app.submission.master) return app;
    const Millis time = app.recorded.end.value_or(0) - app.recorded.start.value_or(0);
    app.master_startup = std::min(kUsualStartup, time / 10);
    if (!stage.elastic) app.master_linger = 0;
    return app;
  }

 private:
  Paces paces_;
};

}  // namespace

std::shared_ptr<const Workload> with_paces(std::shared_ptr<const Workload> workload, Paces paces) {
  return std::make_shared<PacedWorkload>(std::move(workload), std::move(paces));
}

Paces fit_paces(const Scenario& scenario, const std::vector<std::uint32_t>& apps, std::int64_t tasks) {
  if (apps.empty()) return {};
  Paces paces;
  for (const std::uint32_t app : apps) paces[app] = kFirstPace;
  Paces best;
  double least_error = INFINITY;
  const auto rounds = std::min<std::int64_t>(kMostFitRounds, kMostFitTasks / std::max<std::int64_t>(1, 3 * tasks));
  for (int round = 0; rounds >= 2 && round < rounds; ++round) {
    Scenario trial = scenario;
    trial.workload = with_paces(scenario.workload, paces);
    const Metrics metrics = evaluate(trial).metrics;
    Paces next;
    double error = 0;
    for (const auto& [index, pace] : paces) {
      const RecordedTimes recorded = scenario.workload->app(index).recorded;
      const auto wanted =
          static_cast<double>(std::max<Millis>(1, recorded.end.value_or(0) - recorded.start.value_or(0)));
      const Millis got = metrics.apps[index].run_time();
      const double gap = got == kForever ? 1 - pace : 1 - static_cast<double>(got) / wanted;
      error += std::abs(gap);
      const double moved = std::max(kFastestPace, pace + gap * (gap > 0 ? 1 : 0.5));
      // An app that the first replay cannot account for ran unhindered.
      next[index] = moved > kUnhinderedPace || (round == 0 && gap > kUnhinderedPace - kFirstPace - 0.1) ? 1 : moved;
    }
    if (error < least_error) {
      least_error = error;
      best = paces;
    }
    if (std::exchange(paces, next) == next) break;
  }
  std::erase_if(best, [](const auto& entry) { return entry.second >= 1; });
  return best;
}

}  // namespace fairway
