#include "sim/analysis/measures/heartbeat_step.h"

#include <fmt/format.h>

#include "scheduler/base/quantities.h"
#include "scheduler/policies.h"

namespace fairway {

void warn_if_in_step_with_heartbeat(const Scenario& scenario, const Warn& warn) {
  constexpr std::int64_t kLargeWorkload = 100;
  constexpr std::int64_t kPercentInStep = 90;
  if (!policy_named(scenario.policy).has_heartbeats || scenario.nodes.size() < 2 || scenario.heartbeat_ms == 1) return;
  const Workload& workload = *scenario.workload;
  const std::int64_t apps = workload.size();
  std::int64_t in_step = 0;
  for (std::uint32_t index = 0; index < apps; ++index) {
    in_step += workload.submit_time(index) % scenario.heartbeat_ms == 0 ? 1 : 0;
  }
  if (apps < kLargeWorkload || in_step * 100 < apps * kPercentInStep) return;
  warn({{scenario.file},
        fmt::format("{} of {} apps arrive in step with the heartbeat of {}, so each meets the same node first, which "
                    "packs the cluster better than life does",
                    in_step, apps, spell_time(scenario.heartbeat_ms)),
        "Give submit times in milliseconds. 'cluster.heartbeat-seed' changes only which node is first."});
}

}  // namespace fairway
