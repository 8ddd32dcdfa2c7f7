#pragma once

// The order of a leaf's admitted apps.
//
// The fair order sorts by a copy of each app's usage, which is refreshed only for marked apps and only when the leaf is
// next gone through. Fulfilling a reservation marks nothing, so the copy can lag for long.
//
// Reordering also takes in a marked app that was never admitted, such as an unmanaged one whose asks mark it under
// size-based weights. It is then served while it still waits. If it ends so, Hadoop takes it for admitted and leaves it
// among the waiting, as a *leaked app* that is admitted in its turn and counts as an app of the leaf for ever.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The fair order, by the lagging copies. FairOrderingPolicy.FairComparator
bool is_fairly_before(const AppState& left, const AppState& right);

bool is_in_order(const Leaf& leaf, const AppState& app);
void insert_in_order(Leaf& leaf, AppState& app);
/// Also drops its mark. Returns whether it was in the order.
bool remove_from_order(Leaf& leaf, AppState& app);

void list_as_asking(Leaf& leaf, AppState& app);
void unlist_as_asking(Leaf& leaf, AppState& app);

inline void mark_for_reordering(Leaf& leaf, AppState& app) {
  if (leaf.order != AppOrder::kFair || app.needs_reordering || app.standing == AppState::Standing::kAbsent) return;
  app.needs_reordering = true;
  leaf.to_reorder.push_back(&app);
}

/// AbstractComparatorOrderingPolicy.reorderScheduleEntities
void reorder_marked_apps(State& state, Queue& queue);

/// The admitted apps as a walk or a round of preemption meets them.
inline const std::vector<AppState*>& ordered_apps(State& state, Queue& queue) {
  if (!queue.leaf->to_reorder.empty()) reorder_marked_apps(state, queue);
  return queue.leaf->admitted;
}

/// A refresh of the config gives the leaf a new order, which knows nothing of the old one's marks.
void restart_order(Queue& queue);

/// Under `fifo-with-partitions`, a node of a listed label serves only the apps of that label, and they no other node.
bool is_served_in(const State& state, const AppState& app, PartitionId partition);

}  // namespace fairway::capacity
