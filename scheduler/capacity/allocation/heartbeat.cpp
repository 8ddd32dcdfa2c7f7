#include "scheduler/capacity/allocation/heartbeat.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/capacity/allocation/commit.h"
#include "scheduler/capacity/allocation/walk.h"
#include "scheduler/capacity/state/accounts.h"
#include "scheduler/capacity/state/prefetch.h"

namespace fairway::capacity {
namespace {

/// AbstractYarnScheduler.nodeUpdate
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

/// CapacityScheduler.allocateContainersToNode and canAllocateMore
void assign_repeatedly(State& state, NodeId node) {
  const SchedulerConfig& config = state.config;
  Proposal proposal;
  int proposals = 0;
  int off_switch = 0;
  int refusals_in_a_row = 0;
  while (gets_walk(state, state.nodes[node]) && walk(state, node, proposal)) {
    refusals_in_a_row = commit(state, proposal) ? 0 : refusals_in_a_row + 1;
    ++proposals;
    off_switch += proposal.locality == Locality::kOffSwitch ? 1 : 0;
    const int most = config.max_assignments_per_heartbeat;
    if (proposal.reserves || off_switch >= config.max_off_switch_per_heartbeat || !config.multiple_assignments ||
        (most == -1 ? is_endless(state, proposal, refusals_in_a_row) : proposals >= most)) {
      break;
    }
  }
}

/// Retries the node's reservation, and says whether a walk may follow. CapacityScheduler.allocateContainerOnSingleNode
bool retry_before_walk(State& state, NodeId node) {
  if (!state.nodes[node].is_reserved()) return state.nodes[node].live;
  retry_reservation(state, node);
  return state.has(Difference::kWalkAfterReservation);
}

}  // namespace

void heartbeat(State& state, NodeId node, bool assigns) {
  if (outgrows_cache(state)) prefetch_node(state, node);
  state.ledger.advance_clock(state.clock.now().time);
  state.is_in_heartbeat = true;
  state.offered_node = state.clock.now().node == node ? node : NodeId{kNoId};
  free_due_containers(state, node);
  if (assigns && retry_before_walk(state, node)) assign_repeatedly(state, node);
  state.offered_node = kNoId;
  state.is_in_heartbeat = false;
}

void offer_in_pass(State& state, NodeId node) {
  state.ledger.advance_clock(state.clock.now().time);
  state.offered_node = node;
  Proposal proposal;
  if (retry_before_walk(state, node) && gets_walk(state, state.nodes[node]) && walk(state, node, proposal)) {
    commit(state, proposal);
  }
  state.offered_node = kNoId;
}

}  // namespace fairway::capacity
