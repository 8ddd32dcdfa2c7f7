#include "sim/analysis/experiment/shared_runs.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/analysis/experiment/parallel.h"
#include "sim/analysis/experiment/snapshots.h"
#include "sim/analysis/experiment/trial.h"

namespace fairway {
namespace {

bool has_tasks(const Workload& workload, std::int64_t least) {
  for (std::uint32_t index = 0; index < workload.size() && least > 0; ++index) {
    for (const StageSpec& stage : workload.app(index).stages) least -= stage.count;
  }
  return least <= 0;
}

/// The largest side waits for the others, so that few snapshots exist at once.
SharedRun::Members take_each_side(std::vector<SharedRun::Members> sides, bool is_early) {
  std::ranges::stable_sort(sides, {}, &SharedRun::Members::size);
  for (std::size_t side = 0; side + 1 < sides.size(); ++side) {
    // For one config, a run of its own repeats less than a snapshot costs.
    if (is_early && sides[side].size() == 1) continue;
    if (go_on_in_copy()) return std::move(sides[side]);
  }
  return std::move(sides.back());
}

}  // namespace

void share_runs(const Workload& workload, std::size_t count, const SharedRuns& runs) {
  if (!runs.sharing.is_allowed || count == 0 || !has_tasks(workload, runs.sharing.least_tasks)) return;
  const auto work = [&](std::size_t index, const LineSink& send) {
    SharedRun run{.branch = [&](std::vector<SharedRun::Members> sides, std::int64_t containers) {
      return take_each_side(std::move(sides), containers < runs.sharing.least_tasks);
    }};
    const std::string result = runs.make(index, run);
    for (const std::size_t member : run.members) send(numbered(index, numbered(member, result)));
  };
  const auto receive = [&](std::string_view line) {
    const auto [index, rest] = split_numbered(line);
    const auto [member, result] = split_numbered(rest);
    runs.take(index, member, result);
  };
  for_each_in_processes(count, static_cast<std::size_t>(thread_count(runs.jobs)), work, receive, runs.should_stop);
}

}  // namespace fairway
