#pragma once

// The order in which a walk enters a parent's children: least used of their guarantee first.
// Hadoop sorts all children at every visit. A child that asks for nothing neither gets nor changes anything, so here
// each parent keeps only the others, and moves one when its usage changes.
// PriorityUtilizationQueueOrderingPolicy.getAssignmentIterator

#include <span>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The queue's usage over its guarantee, and over the whole partition. CSQueueUtils.updateUsedCapacity
float used_capacity(const State& state, const Queue& queue, PartitionId partition);
float absolute_used_capacity(const State& state, const Queue& queue, PartitionId partition);

/// Ranks every queue afresh, after shares or the tree changed.
void rank_queues(State& state);
/// The same for a subtree and the siblings of its top.
void rank_subtree(State& state, std::span<const QueueId> subtree);
/// The same for one parent's children.
void rank_family(State& state, Queue& parent);
/// Gives a leaf that was dormant its rank among its siblings.
void rank_returning_child(State& state, Queue& child);
/// Whether that takes no look at the siblings.
bool can_rank_alone(const Queue& child);
/// After the queue's usage in the partition changed.
void move_turn(const State& state, Queue& queue, PartitionId partition);
/// After the queue began or ceased to ask in some partition.
void update_turns(const State& state, Queue& queue);

}  // namespace fairway::capacity
