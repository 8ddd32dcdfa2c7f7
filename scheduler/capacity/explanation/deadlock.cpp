#include "scheduler/capacity/explanation/deadlock.h"

#include <algorithm>
#include <set>

namespace fairway::capacity {
namespace {

bool is_stalled(const Ledger& ledger, const App& app) {
  return app.unmet > 0 && std::ranges::all_of(app.containers, [&](ContainerId id) {
           const Container& container = ledger.container(id);
           // A task that should end, and yet is not due, has not begun its work.
           return container.due >= kForever &&
                  (container.stage == kMasterStage || app.ask(container.stage).request->expected_duration < kForever);
         });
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
