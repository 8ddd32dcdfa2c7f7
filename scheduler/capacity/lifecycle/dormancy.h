#pragma once

// The running side of config/auto_queues/dormant_leaves.h.
//
// A leaf with apps may be dormant too, as long as no master waits in it for a limit to rise. One that only runs
// containers wakes when one of them ends, or when a master calls. One that asks must be awake for every walk, so it
// sleeps only while several queues are created in one millisecond.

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

/// Call it before a walk.
inline void wake_asking_leaves(State& state) {
  while (!state.dormancy.asking.empty()) wake_dormant_leaf(state, state.queues[*state.dormancy.asking.begin()]);
}

/// Call it before anything that goes through all queues with apps.
void wake_busy_leaves(State& state);

/// Call it before anything that goes through all queues.
void wake_all_leaves(State& state);

}  // namespace fairway::capacity
