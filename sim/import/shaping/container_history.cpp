#include "sim/import/shaping/container_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "sim/import/shaping/stage_shaping.h"

namespace fairway {
namespace {

constexpr std::size_t kMostPhases = 500;
/// A gap this short is the heartbeat's doing.
constexpr Millis kLongestLag = 2000;

double time_of(const PastContainer& container) { return static_cast<double>(container.end - container.start); }
bool are_alike(double time, double other) { return std::abs(time - other) <= 0.05 * time; }

/// Containers of one shape that were wanted together.
struct Phase {
  std::vector<PastContainer> containers;  ///< By start.
  Millis end = 0;
  double total_time = 0;

  void add(const PastContainer& container) {
    containers.push_back(container);
    end = std::max(end, container.end);
    total_time += time_of(container);
  }
  [[nodiscard]] Millis start() const { return containers.front().start; }
  [[nodiscard]] double mean_time() const { return total_time / static_cast<double>(containers.size()); }
};

/// A phase ends when no container of its shape is left.
std::vector<Phase> split_at_lulls(const std::vector<PastContainer>& containers, bool never) {
  std::vector<Phase> phases;
  std::map<std::uint32_t, std::size_t> open;
  for (const PastContainer& container : containers) {
    const auto [place, is_new] = open.try_emplace(container.shape);
    if (is_new || (!never && container.start >= phases[place->second].end)) {
      place->second = phases.size();
      phases.emplace_back();
    }
    phases[place->second].add(container);
  }
  return phases;
}

/// Whether the earlier containers are fewer, and could be the first of the later ones by how long they ran.
bool is_foretaste(const Phase& earlier, const Phase& later) {
  if (earlier.containers.size() >= later.containers.size()) return false;
  const auto [shortest, longest] = std::ranges::minmax(later.containers, {}, time_of);
  return earlier.mean_time() >= time_of(shortest) - kLongestLag &&
         earlier.mean_time() <= time_of(longest) + kLongestLag;
}

/// More of the same after a lull is a stage that was starved, not a new one, unless nothing could have starved it.
bool is_next_wave(const Phase& last, const Phase& phase) {
  const PastContainer& first = phase.containers.front();
  if (last.containers.front().shape != first.shape) return false;
  if (first.had_rivals && is_foretaste(last, phase)) return true;
  const bool is_alike =
      are_alike(last.mean_time(), phase.mean_time()) || are_alike(time_of(last.containers.back()), time_of(first));
  // One at a time on an idle cluster is the app's own way of working.
  const bool is_serial = last.containers.size() == 1 && phase.containers.size() == 1 && !first.had_rivals &&
                         last.containers.front().left_room;
  return is_alike && !is_serial && (first.had_rivals || first.start - last.end <= kLongestLag);
}

std::vector<Phase> rejoin_waves(std::vector<Phase> phases) {
  std::vector<Phase> joined;
  for (Phase& phase : phases) {
    joined.push_back(std::move(phase));
    while (joined.size() > 1 && is_next_wave(joined[joined.size() - 2], joined.back())) {
      const Phase wave = std::move(joined.back());
      joined.pop_back();
      for (const PastContainer& container : wave.containers) joined.back().add(container);
    }
  }
  return joined;
}

/// Reducers start before the last maps end, and wait for them. That wait is cut off.
void start_reducers_after_maps(std::vector<Phase>& phases) {
  if (phases.size() != 2) return;
  const Millis maps_end = phases.front().end;
  const std::vector<PastContainer> reducers = phases.back().containers;
  if (std::ranges::any_of(reducers, [&](const PastContainer& reducer) { return reducer.end <= maps_end; })) return;
  phases.back() = {};
  for (PastContainer reducer : reducers) {
    reducer.start = std::max(reducer.start, maps_end);
    phases.back().add(reducer);
  }
}

/// The phases that ended before this one began, without those that another of them waited for.
std::vector<std::size_t> predecessors(const std::vector<Phase>& phases, std::size_t index) {
  std::vector<std::size_t> found;
  std::optional<Millis> latest_start;
  for (std::size_t earlier = index; earlier-- > 0;) {
    const Phase& phase = phases[earlier];
    if (phase.end > phases[index].start() || phase.end <= latest_start) continue;
    if (!latest_start) latest_start = phase.start();
    found.insert(found.begin(), earlier);
  }
  return found;
}

int most_at_once(const Phase& phase) {
  std::priority_queue<Millis, std::vector<Millis>, std::greater<>> ends;
  std::size_t most = 0;
  for (const PastContainer& container : phase.containers) {
    while (!ends.empty() && ends.top() <= container.start) ends.pop();
    ends.push(container.end);
    most = std::max(most, ends.size());
  }
  return static_cast<int>(most);
}

/// Containers start and end at heartbeats, so the fraction of a second is noise, and a run would round it up.
Millis in_whole_seconds(double time) { return std::max<Millis>(1, std::llround(time / 1000)) * 1000; }

StageSpec executors_of(const Phase& phase, StageSpec stage) {
  const int peak = most_at_once(phase);
  const double mean = phase.total_time / static_cast<double>(std::max<Millis>(1, phase.end - phase.start()));
  // A brief peak is not what the app could keep busy.
  stage.count = std::clamp(static_cast<int>(std::lround(mean < peak / 2.0 ? mean : peak)), 1, peak);
  stage.duration = in_whole_seconds(phase.total_time / stage.count);
  make_elastic(stage, stage.count == std::ssize(phase.containers) ? stage.count : 1);
  return stage;
}

std::vector<StageIndex> add_stages(const Phase& phase, const StageSpec& like, AppStyle style,
                                   std::vector<StageSpec>& stages) {
  if (style == AppStyle::kExecutors) {
    stages.push_back(executors_of(phase, like));
    return {static_cast<StageIndex>(stages.size() - 1)};
  }
  std::vector<TimedTask> tasks;
  tasks.reserve(phase.containers.size());
  for (const PastContainer& container : phase.containers)
    tasks.push_back({container.end - container.start, container.start - phase.start()});
  std::vector<StageIndex> added = add_stages_by_duration(like, std::move(tasks), stages);
  for (const StageIndex index : added)
    stages[index].duration = in_whole_seconds(static_cast<double>(stages[index].duration));
  return added;
}

}  // namespace

std::vector<StageSpec> infer_stages(std::vector<PastContainer> containers, const std::vector<Request>& shapes,
                                    AppStyle style, Millis ready) {
  std::ranges::stable_sort(containers, {}, &PastContainer::start);
  std::vector<Phase> phases = split_at_lulls(containers, false);
  if (style != AppStyle::kExecutors) phases = rejoin_waves(std::move(phases));
  if (phases.size() > kMostPhases) phases = split_at_lulls(containers, true);
  if (style == AppStyle::kMapReduce) start_reducers_after_maps(phases);

  std::vector<StageSpec> stages;
  std::vector<std::vector<StageIndex>> stages_of_phase;
  for (std::size_t index = 0; index < phases.size(); ++index) {
    const PastContainer& first = phases[index].containers.front();
    StageSpec like{style == AppStyle::kExecutors ? "executors" : "tasks", shapes[first.shape]};
    if (phases.size() > 1) like.name += std::to_string(index + 1);
    Millis could_ask = ready;
    for (const std::size_t earlier : predecessors(phases, index)) {
      like.after.insert(like.after.end(), stages_of_phase[earlier].begin(), stages_of_phase[earlier].end());
      could_ask = std::max(could_ask, phases[earlier].end);
    }
    // A session pauses between its queries. Any other gap is the app's own only if nothing stood in its way.
    const bool is_own_pause = (style == AppStyle::kExecutors && !like.after.empty()) || !first.had_rivals;
    const bool overlaps = index > 0 && phases[index - 1].end > first.start;
    if (is_own_pause && !overlaps && first.start - could_ask > kLongestLag)
      like.delay = (first.start - could_ask) / 1000 * 1000;
    stages_of_phase.push_back(add_stages(phases[index], like, style, stages));
  }
  return stages;
}

}  // namespace fairway
