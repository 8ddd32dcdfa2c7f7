#include "sim/analysis/diff/side_effects.h"

#include <algorithm>

#include "scheduler/config/queues/queue_refresh.h"
#include "scheduler/policies.h"
#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/experiment/parallel.h"

namespace fairway {
namespace {

/// The kindest moment for a refresh.
class IdleQueues final : public QueueLoad {
  [[nodiscard]] int app_count(QueueId /*queue*/) const override { return 0; }
  [[nodiscard]] std::optional<Millis> oldest_submission(QueueId /*leaf*/) const override { return {}; }
};

/// When each app started, got its first task and ended. Empty if the config is refused.
std::vector<Millis> course_of(const Scenario& scenario) {
  std::vector<Millis> times;
  try {
    for (const AppMetrics& app : evaluate(scenario).metrics.apps)
      times.insert(times.end(), {app.started, app.first_task, app.ended, app.pending});
  } catch (const InputError&) {
    return {};
  }
  return times;
}

}  // namespace

std::string refresh_refusal(const Scenario& before, const Scenario& after) {
  if (before.policy != after.policy || before.release != after.release || !policy_named(before.policy).has_user_limits)
    return "";
  QueueTree tree{before.properties, before.types, starting_queues(before, [](const Diagnostic&) {}).partitions,
                 before.release};
  const std::optional<Diagnostic> refusal = refresh_queues(tree, after.properties, IdleQueues{});
  if (!refusal) return "";
  return refusal->fix.empty() ? refusal->cause : refusal->cause + "; " + refusal->fix;
}

std::vector<DifferenceInfo> differences_that_matter(const Scenario& before, const Scenario& after, int jobs) {
  const std::vector<DifferenceInfo> all = differences_between(before.release, after.release);
  if (all.empty()) return {};
  const std::array sides{&before, &after};
  const std::array courses{course_of(before), course_of(after)};
  std::vector<char> matters(all.size());
  for_each_in_parallel(all.size(), jobs, [&](std::size_t index) {
    for (std::size_t side = 0; side < sides.size() && matters[index] == 0; ++side) {
      Scenario switched = *sides.at(side);
      switched.release = switched.release.with(all[index].difference, !switched.release.has(all[index].difference));
      matters[index] = course_of(switched) != courses.at(side) ? 1 : 0;
    }
  });
  std::vector<DifferenceInfo> found;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (matters[index] != 0) found.push_back(all[index]);
  }
  return found;
}

}  // namespace fairway
