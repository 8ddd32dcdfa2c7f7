#include "sim/import/shaping/stage_shaping.h"

#include <algorithm>
#include <cmath>

#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

constexpr std::size_t kMostClasses = 4;
constexpr double kLeastSpread = 1.1;

struct DurationClass {
  double shortest = 0;
  double count = 0;
  double total_time = 0;
  double total_start = 0;
};

/// `tasks` are sorted by duration.
std::vector<DurationClass> classes_within(double spread, const std::vector<TimedTask>& tasks) {
  std::vector<DurationClass> classes;
  for (const TimedTask& task : tasks) {
    const auto duration = static_cast<double>(task.duration);
    const auto count = static_cast<double>(task.count);
    if (classes.empty() || duration > std::max(classes.back().shortest, 1000.0) * spread) classes.push_back({duration});
    classes.back().count += count;
    classes.back().total_time += count * duration;
    classes.back().total_start += count * static_cast<double>(task.start);
  }
  return classes;
}

}  // namespace

void make_elastic(StageSpec& stage, int min_count) {
  constexpr Millis kMostWork = 30'000'000'000'000;
  ElasticSpec& elastic = stage.elastic.emplace();
  const Millis time = std::clamp<Millis>(std::exchange(stage.duration, 0), 1, kMostWork / stage.count);
  elastic.work = time * stage.count;
  elastic.min_count = min_count;
  // A slice that is long beside the whole would round the run time up.
  elastic.task = std::clamp<Millis>(time / 10'000 * 1000, 1000, elastic.task);
}

std::vector<StageIndex> add_stages_by_duration(const StageSpec& like, std::vector<TimedTask> tasks,
                                               std::vector<StageSpec>& stages) {
  std::ranges::sort(tasks, {}, [](const TimedTask& task) { return std::tuple{task.duration, task.start, task.count}; });
  double spread = kLeastSpread;
  std::vector<DurationClass> classes = classes_within(spread, tasks);
  while (classes.size() > kMostClasses) classes = classes_within(spread = std::pow(spread, 1.3), tasks);
  // Stages are served in file order, so those that started first go first.
  std::ranges::stable_sort(classes, {}, [](const DurationClass& each) { return each.total_start / each.count; });

  std::vector<StageIndex> added;
  for (const DurationClass& each : classes) {
    StageSpec stage = like;
    if (classes.size() > 1) stage.name += {'-', static_cast<char>('a' + added.size())};
    stage.count = static_cast<int>(std::min<double>(each.count, kMostTasksPerStage));
    stage.duration = std::llround(each.total_time / each.count);
    added.push_back(static_cast<StageIndex>(stages.size()));
    stages.push_back(std::move(stage));
  }
  return added;
}

}  // namespace fairway
