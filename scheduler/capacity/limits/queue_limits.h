#pragma once

// How much a queue may hold, given what its ancestors may and do.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Where a queue stands against the lesser of its maximum and what its parent allows.
struct Standing {
  Resources limit;
  Resources used;  ///< Without what lazy preemption has condemned below a parent.
  bool is_under = false;

  [[nodiscard]] Resources headroom() const { return limit - used; }
};

inline Standing standing_of(const State& state, const Queue& queue, PartitionId partition, Mode mode,
                            const Resources& allowed) {
  const QueueAccount& account = queue.accounts[partition];
  Standing standing{mode == Mode::kOwnLabel ? state.min(account.maximum, allowed) : state.total(partition),
                    account.used};
  if (account.killable_count > 0 && !queue.leaf) standing.used -= account.killable;
  standing.is_under = state.compare(standing.used, standing.limit) < 0;
  return standing;
}

/// A queue at its limit is still entered if giving up `reserved` would bring it under.
inline bool is_under_without(const State& state, const Standing& standing, const Resources& reserved) {
  return state.config.reservations_continue_looking && reserved.memory_mib() > 0 &&
         state.compare(standing.used - reserved, standing.limit) < 0;
}

/// What a parent could give up. Hadoop takes it from metrics that know no labels and no GPUs.
inline Resources reserved_below(const Queue& parent) {
  const Resources& reserved = parent.accounts[kDefaultPartition].reserved;
  return Resources::of(reserved.memory_mib(), reserved.vcores());
}

/// What is left for a parent's children to grow by.
inline Resources room_for_children(const State& state, const Queue& parent, PartitionId partition,
                                   const Resources& allowed) {
  const QueueAccount& account = parent.accounts[partition];
  Resources room = state.min(allowed, account.maximum) - account.used;
  if (account.killable_count > 0) room += account.killable;
  return room;
}

inline Resources allowance_of(const State& state, const Queue& child, PartitionId partition, const Resources& room) {
  return state.calculator.round_down(room + child.accounts[partition].used, state.config.minimum_allocation);
}

/// Whether an ask fits a leaf's headroom, counting the app's own reservations as room.
inline bool fits_headroom(const State& state, const AskState& ask, PartitionId partition, const Resources& headroom) {
  if (ask.app->reservation_count == 0 || !state.config.reservations_continue_looking) {
    return state.calculator.fits(ask.size, headroom);
  }
  return state.calculator.fits(ask.size, headroom + ask.app->accounts[partition].reserved);
}

/// The first queue from `leaf` upwards that cannot grow by `growth` within its maximum, type by type.
inline const Queue* first_overflowing(const State& state, const Queue& leaf, PartitionId partition, Mode mode,
                                      const Resources& growth) {
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    const QueueAccount& account = queue->accounts[partition];
    const Resources& maximum = mode == Mode::kOwnLabel ? account.maximum : state.total(partition);
    if (!state.calculator.fits(account.used + growth, maximum)) return queue;
  }
  return nullptr;
}

}  // namespace fairway::capacity
