#include "sim/app/expected_durations.h"

#include <algorithm>

#include "scheduler/cluster/expected_end.h"
#include "sim/app/task_progress.h"

namespace fairway {
namespace {

Millis expected_duration(const AppSpec& app, const StageSpec& stage, bool may_be_reused) {
  if (stage.duration < kForever) {
    if (stage.elastic || may_be_reused) return kUnknownDuration;
    const int worst = stage.after.empty() ? app.slowdown.at(app.submission.topology.required) : Slowdown::kNone;
    return std::min(kUnknownDuration, slowed(stage.duration, worst) + app.restart_cost);
  }
  if (!stage.ends_with) return kForever;
  const StageSpec& leader = app.stages[*stage.ends_with];
  return leader.duration >= kForever && !leader.ends_with ? kForever : kUnknownDuration;
}

}  // namespace

void set_expected_durations(AppSpec& app) {
  bool stays = app.master_linger >= kForever || app.master_duration >= kForever;
  const bool reuses = std::ranges::any_of(app.stages, &StageSpec::reuse);
  for (StageSpec& stage : app.stages) {
    stage.request.expected_duration = expected_duration(app, stage, reuses);
    stage.request.in_rendezvous = app.rendezvous && !stage.elastic;
    if (stage.elastic) stage.request.min_count = stage.elastic->min_count;
    stays = stays || is_endless(stage.request);
  }
  if (app.submission.master) app.submission.master->expected_duration = stays ? kForever : kUnknownDuration;
}

}  // namespace fairway
