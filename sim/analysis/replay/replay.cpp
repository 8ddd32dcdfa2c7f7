#include "sim/analysis/replay/replay.h"

#include <cmath>
#include <map>

namespace fairway {
namespace {

void add(ReplayedTime& time, Millis recorded, Millis simulated) {
  ++time.apps;
  time.recorded_sum += static_cast<double>(recorded);
  time.simulated_sum += static_cast<double>(simulated);
  time.error_sum += static_cast<double>(std::abs(simulated - recorded));
}

void add(ReplayedGroup& group, const AppSpec& spec, const AppMetrics& app) {
  const auto& [start, end] = spec.recorded;
  ++group.apps;
  if (start && app.started != kForever) add(group.admission, *start - spec.submit, app.admission());
  if (!end) return;
  if (app.outcome != AppOutcome::kFinished) {
    ++group.unfinished;
    return;
  }
  if (start) add(group.run_time, *end - *start, app.run_time());
  add(group.turnaround, *end - spec.submit, app.ended - app.submitted);
}

}  // namespace

Millis ReplayedTime::mean(double sum) const { return apps == 0 ? 0 : std::llround(sum / static_cast<double>(apps)); }

std::vector<ReplayedGroup> compare_with_record(const Workload& workload, const Metrics& metrics) {
  if (!workload.has_recorded_times()) return {};
  std::map<std::string, ReplayedGroup> by_queue;
  ReplayedGroup cluster{"cluster"};
  for (std::uint32_t index = 0; index < workload.size(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    if (!app.was_submitted() || app.submitted < metrics.warmup) continue;
    const AppSpec spec = workload.app(index);
    if (!spec.recorded.start && !spec.recorded.end) continue;
    const std::string& queue = app.queue == kNoId ? spec.submission.queue : metrics.queues[app.queue].name;
    add(by_queue.try_emplace(queue, ReplayedGroup{queue}).first->second, spec, app);
    add(cluster, spec, app);
  }
  std::vector<ReplayedGroup> groups;
  groups.reserve(by_queue.size() + 1);
  for (const auto& entry : by_queue) groups.push_back(entry.second);
  if (cluster.apps > 0) groups.push_back(cluster);
  return groups;
}

}  // namespace fairway
