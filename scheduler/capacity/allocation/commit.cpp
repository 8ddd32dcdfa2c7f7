#include "scheduler/capacity/allocation/commit.h"

#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/preemption/killables.h"
#include "scheduler/capacity/state/accounts.h"
#include "scheduler/capacity/state/leaf_visits.h"
#include "scheduler/capacity/state/opportunities.h"

namespace fairway::capacity {
namespace {

/// The walk judges by shares and before the container is added; this looks again, and type by type.
/// FiCaSchedulerApp.accept and AbstractLeafQueue.accept
bool is_acceptable(State& state, const Proposal& proposal, PartitionId partition) {
  if (state.nodes[proposal.node].is_reserved()) return false;
  Amounts released;
  for (const ContainerId victim : proposal.victims) {
    if (victim == kNoId) return false;
    released += *state.ledger.container(victim).size;
  }
  if (proposal.unreserves != kNoId) released += state.nodes[proposal.unreserves].reservation.size;
  const AppState& app = *proposal.ask->app;
  return stays_within_user_limit(state, app, partition, proposal.mode, released) &&
         first_overflowing(state, *app.queue, partition, proposal.mode, proposal.ask->size - released) == nullptr;
}

/// The container starts last, so that the node is at no moment overfilled. Charging it may end further killables.
void start_in_victims_place(State& state, const Proposal& proposal) {
  AskState& ask = *proposal.ask;
  end_victims(state, *ask.app->queue, proposal.victims);
  if (proposal.unreserves != kNoId) cancel_reservation(state, proposal.unreserves);
  charge(state, *ask.app, state.partition_of(proposal.node), ask.size);
  prevent_overfill(state, ask, proposal.node);
  start_container(state, ask, proposal.node);
}

}  // namespace

void retry_reservation(State& state, NodeId node) {
  const NodeState& account = state.nodes[node];
  AskState& ask = *account.reservation.ask;
  if (ask.count == 0) return cancel_reservation(state, node);

  const bool is_accepted = (ask.relax || accepted_locality(state, ask, node, ask.missed_opportunities + 1)) &&
                           is_large_enough(state, node, ask.size);
  bool has_room = is_accepted && state.calculator.fits(ask.size, account.free);
  std::vector<ContainerId> victims;
  if (is_accepted && !has_room && !account.killables.empty()) {
    victims = choose_victims(state, ask, node);
    has_room = !victims.empty();
  }
  if (!has_room) return count_failed_retry(state, ask, is_accepted);

  count_opportunity(state, ask);
  end_victims(state, *ask.app->queue, victims);
  if (!victims.empty()) prevent_overfill(state, ask, node);
  start_container(state, ask, node);
}

bool commit(State& state, const Proposal& proposal) {
  const PartitionId partition = state.partition_of(proposal.node);
  if (!is_acceptable(state, proposal, partition)) return false;
  AskState& ask = *proposal.ask;
  if (!proposal.victims.empty()) {
    start_in_victims_place(state, proposal);
    return true;
  }
  if (proposal.reserves) {
    reserve(state, ask, proposal.node);
  } else {
    start_container(state, ask, proposal.node);
    if (proposal.unreserves != kNoId) cancel_reservation(state, proposal.unreserves);
  }
  charge(state, *ask.app, partition, ask.size);
  return true;
}

}  // namespace fairway::capacity
