#pragma once

// On a busy cluster a walk spends most of its time in leaves whose users are all above their limits. Such a leaf is
// *blocked*: until it changes, a walk can do nothing there but store the limit that it came with. So a walk only leaves
// the parent's room at the door, and the limit is worked out when it is wanted. A parent whose asking children are all
// blocked is blocked too.
//
// On a full cluster the first leaf that lacks headroom leaves no room at all for the queues after it. A queue
// *needs room* if such a walk is known to do nothing there, which is so unless a leaf's first app has reservations.
//
// Only walks of the default partition use either.

#include <span>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

inline bool skips_blocked_queues(const State& state, PartitionId partition) {
  return state.news.skips && partition == kDefaultPartition;
}

/// With this much room in its parent, a queue that is under its own maximum is sure to be under its limit.
inline bool is_ample(const State& state, const Amounts& room) {
  return state.calculator.fits(state.cluster.minimum(), room);
}

/// With no room in its parent, a queue is sure to be at its limit.
inline bool is_exhausted(const State& state, const Amounts& room) { return state.calculator.fits(room, Amounts{}); }

/// Stands in for a walk that enters the blocked queue with ample `room`.
inline void pass_by(Queue& queue, const Amounts& room) {
  queue.was_passed = true;
  queue.room_when_passed = room;
}

/// A walk has just turned back from a leaf at its limit, whose first app has no reservations.
void note_refusal_at_limit(const State& state, Queue& leaf);

/// A walk has just gone through all the parent's asking children, and proposed nothing.
void sum_up_children(const State& state, Queue& parent);

/// Does what the walks that passed the queue by would have done in it. Its ancestors must have had theirs.
void settle_passage(const State& state, Queue& queue);

void unblock_path(const State& state, Queue& leaf);

/// Call it before anything in the leaf changes.
inline void unblock(const State& state, Queue& leaf) {
  bool is_any_blocked = false;
  for (Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    queue->needs_room = false;
    is_any_blocked = is_any_blocked || queue->blocked != Blocked::kNo;
  }
  if (is_any_blocked) unblock_path(state, leaf);
}

/// Call it before shares or settings change.
void unblock_all(State& state);
/// The same for a subtree, in which each parent comes before its children.
void unblock_subtree(State& state, std::span<const QueueId> subtree);

/// The leaf's `last_limit`, with the walks that passed it by.
Amounts limit_last_seen(const State& state, const Queue& leaf);

}  // namespace fairway::capacity
