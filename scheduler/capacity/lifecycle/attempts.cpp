#include "scheduler/capacity/lifecycle/attempts.h"

#include <algorithm>

#include "scheduler/capacity/limits/parallel_apps.h"
#include "scheduler/capacity/state/accounts.h"
#include "scheduler/capacity/state/asks.h"

namespace fairway::capacity {

void start_attempt(State& state, AppState& app) {
  ++app.attempt;
  app.attempt_start = state.ledger.now();
  app.containers_numbered = 0;
  app.was_examined = false;
  app.partitions_asked.clear();
  app.fair_magnitude = 0;
  app.fair_used_mib = 0;
  app.fair_demand_mib = 0;
  app.accounts.resize(state.partition_count());
  app.asks.assign(state.ledger.app(app.id).asks.size(), {.app = &app});
  StageIndex stage = kMasterStage;
  for (AskState& ask : app.asks) ask.stage = stage++;
  enter_or_hold(state, app);
}

void end_attempt(State& state, AppState& app, bool keep_tasks) {
  const Ledger& ledger = state.ledger;
  std::vector<ContainerId> containers = ledger.app(app.id).containers;
  std::sort(containers.begin(), containers.end(), [&](ContainerId left, ContainerId right) {
    return ledger.container(left).serial < ledger.container(right).serial;
  });
  for (const ContainerId id : containers) {
    if (!keep_tasks || !is_launched(state, ledger.container(id))) end_container(state, id, ContainerOutcome::kKilled);
  }
  refund_killed_containers(state, app);
  for (const AskState& ask : app.asks) cancel_reservations(state, ask);
  void_asks(state, app);
  leave_and_release(state, app);
}

}  // namespace fairway::capacity
