#include "scheduler/capacity/walk.h"

#include "scheduler/capacity/app_order.h"
#include "scheduler/capacity/queue_limits.h"
#include "scheduler/capacity/user_limits.h"

namespace fairway::capacity {
namespace {

class Walk {
 public:
  Walk(State& state, const Offer& offer)
      : state_{state},
        offer_{offer},
        partition_{offer.partition},
        asked_partition_{offer.mode == Mode::kOwnLabel ? offer.partition : kDefaultPartition} {}

  bool run() {
    Resources withheld;
    return has_business(state_.root()) &&
           enter_parent(state_.root(), state_.total(asked_partition_), withheld) == Outcome::kProposed;
  }

 private:
  [[nodiscard]] bool has_business(const Queue& queue) const {
    return queue.accounts[asked_partition_].pending > 0 &&
           (offer_.mode == Mode::kBorrowedLabel || queue.accounts[partition_].accessible);
  }

  /// `withheld` receives the headroom of the leaves below that had too little for an ask.
  Outcome enter_parent(Queue& parent, const Resources& allowed, Resources& withheld) {
    const Standing standing = standing_of(state_, parent, partition_, offer_.mode, allowed);
    if (!standing.is_under && !is_under_without(state_, standing, reserved_below(parent))) return Outcome::kNothing;

    Outcome outcome = Outcome::kNothing;
    Resources room = room_for_children(state_, parent, partition_, allowed);
    for (const Turn& turn : parent.accounts[partition_].turns) {
      Queue& child = *turn.queue;
      if (!has_business(child)) continue;
      const Resources child_allowed = allowance_of(state_, child, partition_, room);
      Resources kept;
      const Outcome result =
          child.leaf ? enter_leaf(child, child_allowed, kept) : enter_parent(child, child_allowed, kept);
      if (result == Outcome::kProposed) return result;
      if (result == Outcome::kNothing) continue;
      outcome = result;
      if (state_.compare(kept, Resources{}) >= 0) {
        withheld += kept;
        room -= kept;
      }
    }
    return outcome;
  }

  Outcome enter_leaf(Queue& queue, const Resources& allowed, Resources& withheld) {
    Leaf& leaf = *queue.leaf;
    const Standing standing = standing_of(state_, queue, partition_, offer_.mode, allowed);
    const Resources headroom = standing.headroom();
    bool is_examined = false;
    for (AppState* app : ordered_apps(queue)) {
      if (leaf.order == AppOrder::kFifoWithPartitions && !is_served_in(state_, *app, partition_)) continue;
      // At its limit, the leaf's turn lasts only while each app in order has reservations that make up for that.
      if (!standing.is_under && (app->reservation_count == 0 ||
                                 !is_under_without(state_, standing, app->accounts[kDefaultPartition].reserved))) {
        break;
      }
      if (!app->user->is_present) continue;
      if (!is_examined) {
        is_examined = true;
        leaf.last_limit = allowed;
        refresh_user_limit(leaf, partition_, offer_.mode);
        offer_.trace.examined_apps = true;
      }
      app->was_examined = true;
      if (!app->asks_in(asked_partition_)) continue;

      const Resources limit = user_limit(state_, queue, *app->user, partition_, offer_.mode);
      const UserVerdict verdict = check_user_limit(state_, *app, partition_, limit);
      if (!verdict.allowed) continue;
      const Outcome outcome = offer_to_app(state_, offer_, *app, headroom, verdict.excess);
      if (outcome == Outcome::kNoHeadroom) withheld = headroom;
      if (outcome != Outcome::kNothing) return outcome;
    }
    return Outcome::kNothing;
  }

  State& state_;
  const Offer& offer_;
  PartitionId partition_;
  PartitionId asked_partition_;
};

}  // namespace

bool walk(State& state, NodeId node, WalkTrace& trace, Proposal& proposal) {
  const PartitionId partition = state.partition_of(node);
  trace.begin();
  const bool proposed = Walk{state, {node, partition, Mode::kOwnLabel, trace, proposal}}.run() ||
                        (state.ledger.partitions()[partition].shared &&
                         Walk{state, {node, partition, Mode::kBorrowedLabel, trace, proposal}}.run());
  if (proposed) trace.repeats = false;
  return proposed;
}

}  // namespace fairway::capacity
