#pragma once

// One descent of the queue tree, in search of an ask for a node.

#include "scheduler/capacity/allocation/offer.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Only an unreserved node with room for the minimum allocation is offered round.
inline bool gets_walk(const State& state, const NodeState& node) {
  if (node.is_reserved()) return false;
  return state.calculator.fits(state.cluster.minimum(), node.free) ||
         (!node.killables.empty() && state.calculator.fits(state.cluster.minimum(), node.free_or_killable()));
}

/// Whether anything is asked for, in or below the queue, that a node of the partition could serve.
inline bool has_demand(const State& state, const Queue& queue, PartitionId partition) {
  const ByPartition<QueueAccount>& accounts = queue.accounts;
  return accounts[partition].pending > 0 || (state.is_shared(partition) && accounts[kDefaultPartition].pending > 0);
}

inline bool has_demand(const State& state, PartitionId partition) { return has_demand(state, state.root(), partition); }

/// Fills `proposal` and returns true if some ask wants the node. CapacityScheduler.allocateOrReserveNewContainers
bool walk(State& state, NodeId node, Proposal& proposal);

/// The same for any of a partition's nodes.
bool walk(State& state, PartitionId partition, NodeOrder& candidates, Proposal& proposal);

}  // namespace fairway::capacity
