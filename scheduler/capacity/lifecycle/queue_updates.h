#pragma once

// Bringing the running queues in line with the tree, after the cluster or the config changed.

#include <span>
#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Call it after any change to `state.tree`, before anything else reads the queues. It decides nothing.
void mirror_queues(State& state);

/// The queue and the live ones below it, each parent before its children.
std::vector<QueueId> subtree_of(const State& state, QueueId top);

/// As `mirror_queues`, when only the queues of this subtree are new or have new shares.
void mirror_subtree(State& state, std::span<const QueueId> subtree);

/// What Hadoop does to the leaves at and below `top` whenever it recomputes their shares: each sees a new limit, sums
/// its users afresh and admits the masters that now fit. `allowed` is what `top`'s parent allows it.
/// CSQueue.updateClusterResource
void recompute_leaves(State& state, Queue& top, const Amounts& allowed);

/// Mirrors and recomputes a leaf that was dormant when its siblings last were.
void repeat_last_sizing(State& state, Queue& leaf);

/// Tells the ledger the queues and their shares.
void publish_queues(State& state);
void publish_queues(State& state, std::span<const QueueId> changed);

/// All of the above from the root, after nodes joined, left or shrank.
void follow_cluster_size(State& state);

}  // namespace fairway::capacity
