#pragma once

// Offering one node to one app that is within its queue's and its user's limits.

#include <vector>

#include "scheduler/capacity/allocation/locality.h"
#include "scheduler/capacity/skipping/walk_trace.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// A walk's choice for a node. Committing it may still be refused.
struct Proposal {
  AskState* ask = nullptr;
  bool reserves = false;
  Locality locality = Locality::kOffSwitch;
  Mode mode = Mode::kOwnLabel;
  NodeId unreserves = kNoId;         ///< Where the ask gives up a reservation in return.
  std::vector<ContainerId> victims;  ///< Killable containers that make the room.
};

enum class Outcome {
  kNothing,
  kProposed,
  kNoHeadroom,  ///< Ends the leaf's turn, and its headroom is withheld from the queues after it.
};

struct Offer {
  NodeId node = 0;
  PartitionId partition = kDefaultPartition;
  Mode mode = Mode::kOwnLabel;
  WalkTrace& trace;
  Proposal& proposal;
};

/// Whether the node is large enough for the ask to reserve it.
inline bool is_large_enough(const State& state, NodeId node, const Resources& size) {
  const Resources& total = state.node_kinds[node].total;
  return state.has(Difference::kNodeFitByShare) ? state.compare(size, total) <= 0 : state.calculator.fits(size, total);
}

/// Tries the app's asks in order. `user_excess` is how far its user is above the limit.
Outcome offer_to_app(State& state, const Offer& offer, AppState& app, const Resources& headroom,
                     const Resources& user_excess);

/// Whether the ask would get a proposal from this node, which has no killable container.
inline bool suits(const State& state, const WalkTrace::NearMiss& miss, NodeId node) {
  const AskState& ask = *miss.ask;
  if (!is_large_enough(state, node, ask.size)) return false;
  const bool wanted = state.calculator.fits(ask.size, state.nodes[node].free) ? miss.may_start : miss.may_reserve;
  if (wanted && state.gangs != nullptr && state.gangs->keeps_out(ask, node, false)) return false;
  return wanted && (ask.relax || accepted_locality(state, ask, node, ask.missed_opportunities + 1));
}

}  // namespace fairway::capacity
