#pragma once

// Lazy preemption: a condemned container runs on until a queue under its guarantee can use the room.

#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// CapacityScheduler.markContainerForKillable
void mark_killable(State& state, ContainerId id);
/// The container is ending. Its node may go on listing it.
void forget_killable(State& state, ContainerId id, bool stays_on_node);

/// The killable containers of the node to end so that the ask fits. Empty if that cannot be done, or if the ask's leaf
/// has its guarantee. An entry of `kNoId` is one that has already ended, which spoils the proposal.
/// RegularContainerAllocator.assignContainer
std::vector<ContainerId> choose_victims(const State& state, const AskState& ask, NodeId node);

/// Ends them for a container of `leaf`. Hadoop counts on the room of that leaf's own victims, but lets them run on.
/// AbstractLeafQueue.releaseContainers
void end_victims(State& state, const Queue& leaf, const std::vector<ContainerId>& victims);
/// Ends those too, where the ask would not fit otherwise. Hadoop overfills the node instead.
void prevent_overfill(State& state, const AskState& ask, NodeId node);

/// Ends killable containers below a parent that has outgrown its maximum.
/// AbstractParentQueue.killContainersToEnforceMaxQueueCapacity
void kill_down_to_maximum(State& state, const Queue& parent, PartitionId partition);

}  // namespace fairway::capacity
