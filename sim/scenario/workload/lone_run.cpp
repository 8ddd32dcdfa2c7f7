#include "sim/scenario/workload/lone_run.h"

#include <algorithm>
#include <cmath>

namespace fairway {
namespace {

/// Stands for `forever` in sums.
constexpr Millis kVeryLong = Millis{365} * 86'400'000;
/// An app that took this much longer than its longest chain of tasks ran them in waves.
constexpr double kStretchOfWaves = 1.5;

Millis finite(Millis time) { return time == kForever ? kVeryLong : time; }

Millis stage_time(const StageSpec& stage) {
  if (stage.elastic) return stage.elastic->work / stage.count;
  return stage.ends_with ? 0 : finite(stage.duration);
}

/// When each stage ends. Importers list a stage after those that it waits for.
std::vector<Millis> stage_ends(const AppSpec& app) {
  std::vector<Millis> ends(app.stages.size());
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const StageSpec& stage = app.stages[index];
    Millis ready = app.master_startup;
    for (const StageIndex earlier : stage.after) ready = std::max(ready, ends[earlier]);
    ends[index] = std::min(ready + stage.delay + stage_time(stage), kForever / 4);
  }
  for (std::size_t index = 0; index < ends.size(); ++index) {
    if (const auto& other = app.stages[index].ends_with) ends[index] = ends[*other];
  }
  return ends;
}

Millis last_of(const std::vector<Millis>& ends, const AppSpec& app) {
  return ends.empty() ? app.master_startup : std::ranges::max(ends);
}

void shrink(StageSpec& stage, double fraction, bool in_waves) {
  const auto part = [&](auto whole) {
    return static_cast<decltype(whole)>(std::ceil(static_cast<double>(whole) * fraction));
  };
  if (stage.elastic) {
    stage.elastic->work = part(stage.elastic->work);
  } else if (in_waves && stage.count > 1) {
    stage.count = part(stage.count);
  } else if (stage.duration != kForever) {
    stage.duration = part(stage.duration);
  }
}

}  // namespace

Millis unhindered_time(const AppSpec& app) {
  return std::max(last_of(stage_ends(app), app) + finite(app.master_linger), finite(app.master_duration));
}

ResourceTime resource_time(const AppSpec& app) {
  ResourceTime total{};
  const auto add = [&](const Resources& size, double time) {
    for (std::size_t type = 0; type < total.size(); ++type) total[type] += static_cast<double>(size[type]) * time;
  };
  const auto whole_run = static_cast<double>(unhindered_time(app));
  if (app.submission.master) add(app.submission.master->size, whole_run);
  for (const StageSpec& stage : app.stages) {
    add(stage.request.size, stage.count * (stage.ends_with ? whole_run : static_cast<double>(stage_time(stage))));
  }
  return total;
}

void keep_remainder(AppSpec& app, Millis elapsed, Millis total) {
  const double stretch = static_cast<double>(total) / static_cast<double>(std::max<Millis>(unhindered_time(app), 1));
  const auto now = static_cast<Millis>(static_cast<double>(elapsed) / stretch);
  const std::vector<Millis> ends = stage_ends(app);
  const auto less = [](Millis time, Millis past) {
    return time == kForever ? time : time - std::clamp<Millis>(past, 0, time);
  };
  app.master_linger = less(app.master_linger, now - last_of(ends, app));
  app.master_duration = less(app.master_duration, elapsed);
  app.master_startup = less(app.master_startup, now);

  std::vector<StageSpec> kept;
  std::vector<StageIndex> new_index(ends.size(), -1);
  for (std::size_t index = 0; index < ends.size(); ++index) {
    if (ends[index] <= now) continue;
    new_index[index] = static_cast<StageIndex>(kept.size());
    StageSpec& stage = kept.emplace_back(app.stages[index]);
    const Millis time = stage_time(stage);
    const Millis start = ends[index] - time;
    stage.delay = less(stage.delay, now - (start - stage.delay));
    if (start < now) {
      shrink(stage, static_cast<double>(ends[index] - now) / static_cast<double>(time), stretch > kStretchOfWaves);
    }
  }
  int first_tasks = 0;
  for (StageSpec& stage : kept) {
    for (StageIndex& earlier : stage.after) earlier = new_index[earlier];
    std::erase(stage.after, -1);
    if (stage.ends_with) stage.ends_with = new_index[*stage.ends_with];
    if (stage.after.empty()) first_tasks += stage.count;
  }
  app.submission.gang_size = std::min(app.submission.gang_size, first_tasks);
  app.stages = std::move(kept);
  if (app.stages.empty() && app.submission.master) app.master_duration = total - elapsed;
  if (app.stages.empty()) app.master_linger = app.master_startup = 0;
}

bool start_from(Millis from, AppSpec& app) {
  const Millis start = app.recorded.start.value_or(app.submit);
  if (app.submit < from && start < from) {
    const Millis end = app.recorded.end.value_or(start + unhindered_time(app));
    if (end > from) keep_remainder(app, from - start, end - start);
    if (end <= from || (app.stages.empty() && !app.submission.master)) return false;
    app.running = true;
    app.recorded.start.reset();
    if (app.deadline) app.deadline = std::max<Millis>(0, app.submit + *app.deadline - from);
  }
  shift_times(app, -from);
  return true;
}

}  // namespace fairway
