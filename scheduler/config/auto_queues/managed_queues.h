#pragma once

// The older kind of auto-created queue. Each leaf has either its template's capacity or none: the first leaves get
// it, and a monitor moves it from leaves without apps to those that have waited longest.

#include <functional>
#include <string>

#include "scheduler/config/queues/queue_load.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// Adds a leaf, which is not sized yet. Throws `InputError` where Hadoop would not create it.
QueueId add_managed_leaf(QueueTree& tree, QueueId parent, const std::string& name);

/// Whether the parent refuses leaves that it has no capacity left for. The monitor passes over such a parent.
bool refuses_excess_leaves(const QueueTree& tree, QueueId parent);

/// Calls `before_change` with each leaf that is about to gain or lose its capacity.
void rebalance_managed_leaves(QueueTree& tree, QueueId parent, const QueueLoad& load,
                              const std::function<void(QueueId)>& before_change);

/// Takes away a leaf's capacity, as reading its properties does.
void reset_managed_leaf(const QueueConfig& parent, QueueConfig& leaf);

}  // namespace fairway
