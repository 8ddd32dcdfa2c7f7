#include "scheduler/capacity/allocation/heartbeat.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/capacity/allocation/starvation.h"
#include "scheduler/capacity/allocation/walk.h"
#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/preemption/killables.h"
#include "scheduler/capacity/skipping/retries.h"
#include "scheduler/capacity/state/accounts.h"
#include "scheduler/capacity/state/prefetch.h"

namespace fairway::capacity {
namespace {

void free_due_containers(State& state, NodeId node) {
  const Moment now = state.clock.now();
  while (state.calendar.first_moment(now) == now) {
    const Calendar::Entry entry = state.calendar.take_first();
    if (entry.container == kNoId) continue;
    prefetch_coming_ends(state);
    const Container& container = state.ledger.container(entry.container);
    if (container.serial == entry.serial && container.outcome == ContainerOutcome::kRunning &&
        container.due <= now.time) {
      end_container(state, entry.container, ContainerOutcome::kFinished);
    }
  }
  if (!state.nodes[node].killed.empty()) release_killed_containers(state, node);
}

void count_failed_retry(State& state, AskState& ask, bool is_renewed) {
  const bool could_take = may_take_another_after(state, ask, ask.failed_retries);
  ask.failed_retries += is_renewed ? 1 : 0;
  // No delay is longer than the number of nodes.
  const bool may_end_delay = ++ask.missed_opportunities <= state.ledger.live_nodes() + 1;
  if (may_end_delay || could_take != may_take_another_after(state, ask, ask.failed_retries)) ++state.changes;
}

/// Fulfilling a reservation checks no limit.
void retry_reservation(State& state, NodeId node) {
  const NodeState& account = state.nodes[node];
  AskState& ask = *account.reservation.ask;
  if (ask.count == 0) {
    cancel_reservation(state, node);
    return;
  }
  const bool is_accepted = (ask.relax || accepted_locality(state, ask, node, ask.missed_opportunities + 1)) &&
                           is_large_enough(state, node, ask.size);
  bool has_room = is_accepted && state.calculator.fits(ask.size, account.free);
  std::vector<ContainerId> victims;
  if (is_accepted && !has_room && !account.killables.empty()) {
    victims = choose_victims(state, ask, node);
    has_room = !victims.empty();
  }
  if (has_room) {
    ++ask.missed_opportunities;
    end_victims(state, *ask.app->queue, victims);
    if (!victims.empty()) prevent_overfill(state, ask, node);
    start_container(state, ask, node);
  } else if (!skips_retries(state, ask)) {
    count_failed_retry(state, ask, is_accepted);
  }
}

/// The walk judges by shares and before the container is added; this looks again, and type by type.
bool is_acceptable(State& state, const Proposal& proposal, PartitionId partition) {
  Resources released;
  for (const ContainerId victim : proposal.victims) {
    if (victim == kNoId) return false;
    released += *state.ledger.container(victim).size;
  }
  if (proposal.unreserves != kNoId) released += state.nodes[proposal.unreserves].reservation.size;
  const AppState& app = *proposal.ask->app;
  const Resources limit = user_limit(state, *app.queue, *app.user, partition, proposal.mode);
  return state.compare(app.user->accounts[partition].used - released, limit) <= 0 &&
         first_overflowing(state, *app.queue, partition, proposal.mode, proposal.ask->size - released) == nullptr;
}

/// The container starts last, so that the node is at no moment overfilled. Charging it may end further killables.
void start_in_victims_place(State& state, const Proposal& proposal, NodeId node) {
  AskState& ask = *proposal.ask;
  end_victims(state, *ask.app->queue, proposal.victims);
  if (proposal.unreserves != kNoId) cancel_reservation(state, proposal.unreserves);
  charge(state, *ask.app, state.partition_of(node), ask.size);
  prevent_overfill(state, ask, node);
  start_container(state, ask, node);
}

/// False if the proposal is refused.
bool commit(State& state, const Proposal& proposal, NodeId node) {
  const PartitionId partition = state.partition_of(node);
  ++state.changes;  // Even a refused proposal has reset its ask's counters.
  if (!is_acceptable(state, proposal, partition)) return false;
  AskState& ask = *proposal.ask;
  if (!proposal.victims.empty()) {
    start_in_victims_place(state, proposal, node);
    return true;
  }
  if (proposal.reserves) {
    reserve(state, ask, node);
  } else {
    start_container(state, ask, node);
    if (proposal.unreserves != kNoId) cancel_reservation(state, proposal.unreserves);
  }
  charge(state, *ask.app, partition, ask.size);
  return true;
}

/// A refused proposal changes only counters. Once those have outlasted any delay, every further walk is the same.
bool is_endless(State& state, const Proposal& proposal, int refusals_in_a_row) {
  constexpr int kSpareWalks = 100;
  if (refusals_in_a_row == 0 || proposal.locality == Locality::kOffSwitch) return false;
  if (state.would_have_hung) return true;
  if (refusals_in_a_row <= state.ledger.live_nodes() + kSpareWalks) return false;
  state.would_have_hung = true;
  state.warn(
      {{},
       fmt::format("Hadoop's scheduler would hang at {} ms, proposing and refusing one container of {} for ever; "
                   "Fairway ends that heartbeat and goes on",
                   state.ledger.now(), state.ledger.app(proposal.ask->app->id).submission->name),
       "Set yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments to a limit, such as 100."});
  return true;
}

bool offer_round(State& state, NodeId node, WalkTrace& trace) {
  const SchedulerConfig& config = state.config;
  Proposal proposal;
  int proposals = 0;
  int off_switch = 0;
  int refusals_in_a_row = 0;
  while (gets_walk(state, state.nodes[node])) {
    if (!walk(state, node, trace, proposal)) return true;
    refusals_in_a_row = commit(state, proposal, node) ? 0 : refusals_in_a_row + 1;
    ++proposals;
    off_switch += proposal.locality == Locality::kOffSwitch ? 1 : 0;
    const int most = config.max_assignments_per_heartbeat;
    if (proposal.reserves || off_switch >= config.max_off_switch_per_heartbeat || !config.multiple_assignments ||
        (most == -1 ? is_endless(state, proposal, refusals_in_a_row) : proposals >= most)) {
      break;
    }
  }
  return proposals > 0;
}

}  // namespace

bool heartbeat(State& state, NodeId node, WalkTrace& trace) {
  prefetch_node(state, node);
  state.ledger.advance_clock(state.clock.now().time);
  state.is_in_heartbeat = true;
  free_due_containers(state, node);
  bool walked = false;
  const bool was_reserved = state.nodes[node].is_reserved();
  if (was_reserved) retry_reservation(state, node);
  if ((!was_reserved || state.has(Difference::kWalkAfterReservation)) && state.ledger.nodes()[node].live) {
    walked = offer_round(state, node, trace);
  }
  state.is_in_heartbeat = false;
  return walked;
}

}  // namespace fairway::capacity
