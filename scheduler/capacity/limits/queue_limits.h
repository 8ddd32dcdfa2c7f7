#pragma once

// How much a queue may hold, given what its ancestors may and do.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The queue's guarantee, or the minimum allocation where that is more.
inline Amounts least_guarantee(const State& state, const Queue& queue, PartitionId partition) {
  return state.calculator.max(state.total(partition), queue.share(partition).guaranteed,
                              state.config.minimum_allocation);
}

/// Where a queue stands against the lesser of its maximum and what its parent allows.
struct Standing {
  Amounts limit;
  Amounts used;  ///< Without what lazy preemption has condemned below a parent.
  PartitionId partition = kDefaultPartition;
  bool is_under = false;

  [[nodiscard]] Amounts headroom() const { return limit - used; }
};

/// AbstractCSQueue.canAssignToThisQueue
inline Standing standing_of(const State& state, const Queue& queue, PartitionId partition, Mode mode,
                            const Amounts& allowed) {
  const QueueAccount& account = queue.accounts[partition];
  Standing standing{mode == Mode::kOwnLabel ? state.min(account.maximum, allowed) : state.total(partition),
                    account.used, partition};
  if (account.killable_count > 0 && !queue.leaf) standing.used -= account.killable;
  standing.is_under = state.cluster.is_less(standing.used, standing.limit);
  return standing;
}

/// The usual case, which needs no `Standing`: `allowed` is the queue's limit, and the queue is under it in every type.
/// Its headroom, and the room for its children, are then `allowed` less what it uses.
inline bool is_plainly_under(const State& state, const QueueAccount& account, Mode mode, const Amounts& allowed) {
  return state.cluster.is_plainly_less(account.used, allowed) && mode == Mode::kOwnLabel &&
         account.killable_count == 0 &&
         (state.cluster.is_plainly_less(allowed, account.maximum) || allowed == account.maximum);
}

/// Whether an app may give up a reservation elsewhere to stay within a limit in this partition.
inline bool may_unreserve_in(const State& state, PartitionId partition) {
  return state.config.reservations_continue_looking &&
         (partition == kDefaultPartition || !state.has(Difference::kNoUnreservingOnLabels));
}

/// A queue at its limit is still entered if giving up `reserved` would bring it under.
inline bool is_under_without(const State& state, const Standing& standing, const Amounts& reserved) {
  return may_unreserve_in(state, standing.partition) && reserved.memory_mib() > 0 &&
         state.cluster.is_less(standing.used - reserved, standing.limit);
}

/// What a parent could give up. Hadoop takes it from metrics that know no labels and no GPUs.
inline Amounts reserved_below(const Queue& parent) {
  const Amounts& reserved = parent.accounts[kDefaultPartition].reserved;
  return Amounts::of(reserved.memory_mib(), reserved.vcores());
}

/// What is left for a parent's children to grow by.
inline Amounts room_for_children(const State& state, const Queue& parent, PartitionId partition,
                                 const Amounts& allowed) {
  const QueueAccount& account = parent.accounts[partition];
  Amounts room = (state.has(Difference::kChildLimit) ? allowed : state.min(allowed, account.maximum)) - account.used;
  if (account.killable_count > 0) room += account.killable;
  return room;
}

/// AbstractParentQueue.getResourceLimitsOfChild
inline Amounts allowance_of(const State& state, const Queue& child, PartitionId partition, const Amounts& room) {
  const QueueAccount& account = child.accounts[partition];
  if (!state.has(Difference::kChildLimit)) return state.cluster.round_down(room + account.used);
  return state.cluster.round_down(state.min(room + account.used, state.cluster.round_down(account.maximum)));
}

/// Whether an ask fits a leaf's headroom, counting the app's own reservations as room.
/// RegularContainerAllocator.checkHeadroom
inline bool fits_headroom(const State& state, const AskState& ask, PartitionId partition, const Amounts& headroom) {
  const auto fits = [&](const Amounts& room) {
    return state.has(Difference::kHeadroomByShare) ? state.cluster.is_at_most(ask.size, room)
                                                   : state.calculator.fits(ask.size, room);
  };
  if (ask.app->reservation_count == 0 || !may_unreserve_in(state, partition)) return fits(headroom);
  return fits(headroom + ask.app->accounts[partition].reserved);
}

/// The first queue from `leaf` upwards that cannot grow by `growth` within its maximum, type by type.
/// AbstractCSQueue.accept
inline const Queue* first_overflowing(const State& state, const Queue& leaf, PartitionId partition, Mode mode,
                                      const Amounts& growth) {
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    const QueueAccount& account = queue->accounts[partition];
    const Amounts& maximum = mode == Mode::kOwnLabel ? account.maximum : state.total(partition);
    if (!state.calculator.fits(account.used + growth, maximum)) return queue;
  }
  return nullptr;
}

}  // namespace fairway::capacity
