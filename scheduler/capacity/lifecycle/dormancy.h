#pragma once

// The running side of config/auto_queues/dormant_leaves.h.

#include <span>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// After the subtree was sized, mirrored and published.
void let_idle_leaves_sleep(State& state, std::span<const QueueId> subtree);

/// Call it before the leaf is used or deleted.
void wake_if_dormant(State& state, QueueId leaf);

/// Call it before anything that goes through all queues.
void wake_all_leaves(State& state);

}  // namespace fairway::capacity
