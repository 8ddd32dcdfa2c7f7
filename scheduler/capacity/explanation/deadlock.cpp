#include "scheduler/capacity/explanation/deadlock.h"

#include <set>

#include "scheduler/cluster/expected_end.h"

namespace fairway::capacity {
namespace {

bool is_stalled(const Ledger& ledger, const App& app) {
  bool has_tasks = false;
  bool awaits_peers = false;
  for (const ContainerId id : app.containers) {
    const Container& container = ledger.container(id);
    if (container.due < kForever) return false;
    if (container.stage == kMasterStage) continue;
    has_tasks = true;
    // A task that has a duration, and yet is not due, has not begun its work.
    awaits_peers = awaits_peers || app.ask(container.stage).request->expected_duration < kUnknownDuration;
  }
  return app.unmet > 0 && (awaits_peers || !has_tasks);
}

}  // namespace

bool is_deadlocked(const Ledger& ledger, PartitionId partition) {
  std::set<AppId> stalled;
  for (const Node& node : ledger.nodes()) {
    if (node.partition != partition) continue;
    for (const ContainerId id : node.containers) {
      const AppId app = ledger.container(id).app;
      if (stalled.insert(app).second && !is_stalled(ledger, ledger.app(app))) return false;
    }
  }
  return !stalled.empty();
}

}  // namespace fairway::capacity
