#pragma once

// The running side of config/auto_queues/dormant_leaves.h.
//
// A leaf with apps may be dormant too, as long as no master waits in it for a limit to rise. One that only runs
// containers wakes when one of them ends, or when a master calls. One that asks, or whose share is kept current for
// another reason, must be awake whenever time passes. So it sleeps only while several queues come or go at once.

#include <span>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// After the subtree was sized, mirrored and published.
void let_leaves_sleep(State& state, std::span<const QueueId> subtree);

void wake_dormant_leaf(State& state, Queue& leaf);

/// Call it before the leaf is used, changed or deleted.
inline void wake_if_dormant(State& state, Queue& leaf) {
  if (state.dormancy.has_any && leaf.config->dormant_since) wake_dormant_leaf(state, leaf);
}

/// Call it before anything that goes through all such queues. Returns false if none was dormant.
bool wake_leaves(State& state, SharesRead which);

/// Call it before a walk, and before time passes.
inline void wake_leaves_kept_current(State& state) {
  if (state.dormancy.has_any) wake_leaves(state, state.dormancy.kept_current);
}

}  // namespace fairway::capacity
