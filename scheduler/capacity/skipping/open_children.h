#pragma once

#include "scheduler/capacity/skipping/blocked_queues.h"

namespace fairway::capacity {

/// A parent's asking children in the order of a walk, less those in which the walk is known to do nothing.
class OpenChildren {
 public:
  /// `room` is what the parent has left for them. Call `room_shrank` after changing it.
  OpenChildren(State& state, Queue& parent, PartitionId partition, const Amounts& room)
      : state_{state},
        parent_{parent},
        room_{room},
        next_{parent.accounts[partition].turns.begin()},
        end_{parent.accounts[partition].turns.end()},
        skips_{skips_blocked_queues(state, partition)} {
    room_shrank();
  }

  void room_shrank() {
    passes_blocked_ = skips_ && is_ample(state_, room_);
    skips_those_needing_room_ = skips_ && !passes_blocked_ && is_exhausted(state_, room_);
  }

  /// Null after the last.
  Queue* next() {
    for (; next_ != end_; ++next_) {
      Queue& child = *next_->queue;
      if (passes_blocked_ && child.blocked != Blocked::kNo) {
        pass_by(child, room_);
        state_.news.trace->examined_apps = true;
      } else if (!skips_those_needing_room_ || !child.needs_room) {
        if (child.was_passed) settle_passage(state_, child);
        return next_++->queue;
      }
    }
    if (skips_) sum_up_children(state_, parent_);
    return nullptr;
  }

 private:
  State& state_;
  Queue& parent_;
  const Amounts& room_;
  const Turn* next_;
  const Turn* end_;
  bool skips_;
  bool passes_blocked_ = false;
  bool skips_those_needing_room_ = false;
};

}  // namespace fairway::capacity
