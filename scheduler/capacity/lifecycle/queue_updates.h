#pragma once

// Bringing the running queues in line with the tree, after the cluster or the config changed.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Call it after any change to `state.tree`, before anything else reads the queues. It decides nothing.
void mirror_queues(State& state);

/// What Hadoop does to the leaves at and below `top` whenever it recomputes their shares: each sees a new limit, sums
/// its users afresh and admits the masters that now fit. `allowed` is what `top`'s parent allows it.
void recompute_leaves(State& state, Queue& top, const Resources& allowed);

/// Tells the ledger the queues and their shares.
void publish_queues(State& state);

/// All of the above from the root, after nodes joined, left or shrank.
void follow_cluster_size(State& state);

}  // namespace fairway::capacity
