#include "sim/analysis/tune/trial_cache.h"
#include <utility>

namespace fairway {

void TrialCache::run(const std::vector<Point>& points, const std::vector<std::size_t>& workloads) {
  std::vector<Assignments> changes;
  std::vector<TrialRun*> places;
  std::vector<std::size_t> workload_of;
  for (const std::size_t workload : workloads) {
    if (!points.empty() && !today_.contains(workload)) changes.push_back(workloads_[workload]);
  }
  std::vector<TrialRun> baselines = runner_.run(std::exchange(changes, {}));
  auto baseline = baselines.begin();
  for (const std::size_t workload : workloads) {
    if (!points.empty() && !today_.contains(workload)) today_[workload] = std::move(*baseline++);
  }
  for (const Point& point : points) {
    for (const std::size_t workload : workloads) {
      if (is_exhausted() || trials_[workload].contains(point)) continue;
      ++spent_;
      workload_of.push_back(workload);
      places.push_back(&trials_[workload][point]);
      changes.push_back(space_.changes(point));
      changes.back().insert(workloads_[workload].begin(), workloads_[workload].end());
    }
  }
  std::vector<TrialRun> trials = runner_.run(changes, listener_);
  for (std::size_t index = 0; index < trials.size(); ++index) {
    for (const Harm& harm : protection_.harms(today_[workload_of[index]], trials[index])) {
      trials[index].figures.push_back(harm.size);
      trials[index].misses.push_back(harm.is_allowed ? 0 : harm.size);
    }
    if (first_pass_ == 0 && trials[index].passed()) first_pass_ = spent_ - trials.size() + index + 1;
    *places[index] = {.refusal = std::move(trials[index].refusal),
                      .figures = std::move(trials[index].figures),
                      .misses = std::move(trials[index].misses)};
  }
}

const TrialRun* TrialCache::find(const Point& point, std::size_t workload) const {
  const auto found = trials_[workload].find(point);
  return found == trials_[workload].end() ? nullptr : &found->second;
}

}  // namespace fairway
