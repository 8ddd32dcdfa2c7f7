#include "scheduler/capacity/skipping/blocked_queues.h"

#include <algorithm>
#include <optional>

#include "scheduler/capacity/limits/queue_limits.h"

namespace fairway::capacity {
namespace {

Amounts room_below(const State& state, const Queue& parent, const Amounts& room) {
  return room_for_children(state, parent, kDefaultPartition, allowance_of(state, parent, kDefaultPartition, room));
}

std::optional<Amounts> last_room_given(const State& state, const Queue& queue) {
  if (queue.blocked != Blocked::kByUserLimits) return std::nullopt;
  // A parent's passage is later than any of its children's own.
  if (const auto above = last_room_given(state, *queue.parent)) return room_below(state, *queue.parent, *above);
  return queue.was_passed ? std::optional{queue.room_when_passed} : std::nullopt;
}

void block_parent(const State& state, Queue& parent) {
  // Killable containers change a parent's room without any change in a leaf.
  if (parent.parent == nullptr || state.config.lazy_preemption) return;
  // Ample room above must mean ample room below, whichever of the parent's two limits binds.
  const QueueAccount& account = parent.accounts[kDefaultPartition];
  const Amounts in_whole_steps = state.cluster.round_down(account.used);
  if (is_ample(state, account.maximum - account.used) && state.calculator.fits(account.used, in_whole_steps)) {
    parent.blocked = Blocked::kByUserLimits;
  }
}

void note_need_of_room(const State& state, Queue& parent) {
  // Under its maximum, a parent that is given no room has none to give.
  const QueueAccount& account = parent.accounts[kDefaultPartition];
  const Amounts maximum =
      state.has(Difference::kChildLimit) ? state.cluster.round_down(account.maximum) : account.maximum;
  parent.needs_room = !state.config.lazy_preemption && state.cluster.is_less(account.used, maximum);
}

void reopen(const State& state, Queue& queue) {
  settle_passage(state, queue);
  queue.blocked = Blocked::kNo;
  queue.needs_room = false;
}

}  // namespace

void note_refusal_at_limit(const State& state, Queue& leaf) {
  leaf.needs_room = true;
  const QueueAccount& account = leaf.accounts[kDefaultPartition];
  if (!state.cluster.is_less(account.used, account.maximum)) leaf.blocked = Blocked::kByMaximum;
}

void sum_up_children(const State& state, Queue& parent) {
  const Turns& turns = parent.accounts[kDefaultPartition].turns;
  if (std::ranges::all_of(turns, [](const Turn& turn) { return turn.queue->blocked != Blocked::kNo; })) {
    block_parent(state, parent);
  }
  if (std::ranges::all_of(turns, [](const Turn& turn) { return turn.queue->needs_room; })) {
    note_need_of_room(state, parent);
  }
}

void settle_passage(const State& state, Queue& queue) {
  if (!queue.was_passed) return;
  queue.was_passed = false;
  if (queue.blocked != Blocked::kByUserLimits) return;
  if (queue.leaf) {
    queue.leaf->last_limit = allowance_of(state, queue, kDefaultPartition, queue.room_when_passed);
    return;
  }
  const Amounts room = room_below(state, queue, queue.room_when_passed);
  for (const Turn& turn : queue.accounts[kDefaultPartition].turns) {
    if (turn.queue->blocked != Blocked::kNo) pass_by(*turn.queue, room);
  }
}

void unblock_path(const State& state, Queue& leaf) {
  if (leaf.parent == nullptr) return;
  unblock_path(state, *leaf.parent);
  settle_passage(state, leaf);
  leaf.blocked = Blocked::kNo;
}

void unblock_all(State& state) {
  // A parent comes before its children.
  for (Queue& queue : state.queues) reopen(state, queue);
}

void unblock_subtree(State& state, std::span<const QueueId> subtree) {
  unblock(state, state.queues[subtree.front()]);
  for (const QueueId id : subtree) reopen(state, state.queues[id]);
}

Amounts limit_last_seen(const State& state, const Queue& leaf) {
  const std::optional<Amounts> room = last_room_given(state, leaf);
  return room ? allowance_of(state, leaf, kDefaultPartition, *room) : leaf.leaf->last_limit;
}

}  // namespace fairway::capacity
