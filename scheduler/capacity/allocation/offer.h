#pragma once

// Offering one node to one app that is within its queue's and its user's limits.

#include <cstdint>
#include <vector>

#include "scheduler/capacity/allocation/locality.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

class NodeOrder;

/// A walk's choice for a node. Committing it may still be refused.
struct Proposal {
  AskState* ask = nullptr;
  NodeId node = kNoId;
  bool reserves = false;
  Locality locality = Locality::kOffSwitch;
  Mode mode = Mode::kOwnLabel;
  NodeId unreserves = kNoId;         ///< Where the ask gives up a reservation in return.
  std::vector<ContainerId> victims;  ///< Killable containers that make the room.
};

enum class Outcome : std::uint8_t {
  kNothing,
  kProposed,
  kNoHeadroom,  ///< Ends the leaf's turn, and its headroom is withheld from the queues after it.
};

/// One node, or under multi-node placement all the nodes of a partition.
struct Offer {
  NodeId node = kNoId;
  NodeOrder* candidates = nullptr;
  PartitionId partition = kDefaultPartition;
  Mode mode = Mode::kOwnLabel;
  Proposal& proposal;
};

/// Whether the node is large enough for the ask to reserve it.
inline bool is_large_enough(const State& state, NodeId node, const Amounts& size) {
  const Amounts& total = state.nodes[node].total;
  return state.has(Difference::kNodeFitByShare) ? state.compare(size, total) <= 0 : state.calculator.fits(size, total);
}

/// Tries the app's asks in order. `user_excess` is how far its user is above the limit.
/// RegularContainerAllocator.assignContainers and preCheckRequest
Outcome offer_to_app(State& state, const Offer& offer, AppState& app, const Amounts& headroom,
                     const Amounts& user_excess);

}  // namespace fairway::capacity
