#include "scheduler/capacity/allocation/walk.h"

#include <algorithm>
#include <utility>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/skipping/open_children.h"
#include "scheduler/capacity/state/leaf_visits.h"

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
    Amounts withheld;
    return has_business(state_.root()) &&
           enter_parent(state_.root(), state_.total(asked_partition_), withheld) == Outcome::kProposed;
  }

 private:
  /// AbstractCSQueue.hasPendingResourceRequest, and the check of the label before it.

  [[nodiscard]] bool has_business(const Queue& queue) const {
    return queue.accounts[asked_partition_].pending > 0 &&
           (offer_.mode == Mode::kBorrowedLabel || queue.accounts[partition_].accessible);
  }

  /// `withheld` receives the headroom of the leaves below that had too little for an ask.
  /// AbstractParentQueue.assignContainers and assignContainersToChildQueues
  Outcome enter_parent(Queue& parent, const Amounts& allowed, Amounts& withheld) {
    const Standing standing = standing_of(state_, parent, partition_, offer_.mode, allowed);
    if (!standing.is_under && !is_under_without(state_, standing, reserved_below(parent))) return Outcome::kNothing;

    Outcome outcome = Outcome::kNothing;
    Amounts room = room_for_children(state_, parent, partition_, allowed);
    OpenChildren children{state_, parent, partition_, room};
    while (Queue* const child = children.next()) {
      if (!has_business(*child)) continue;
      const Amounts allowance = allowance_of(state_, *child, partition_, room);
      Amounts kept;
      const Outcome result = child->leaf ? enter_leaf(*child, allowance, kept) : enter_parent(*child, allowance, kept);
      if (result == Outcome::kProposed) return result;
      if (result == Outcome::kNothing) continue;
      outcome = result;
      if (state_.compare(kept, Amounts{}) < 0) continue;
      withheld += kept;
      room -= kept;
      children.room_shrank();
    }
    return outcome;
  }

  /// AbstractLeafQueue.assignContainers
  Outcome enter_leaf(Queue& queue, const Amounts& allowed, Amounts& withheld) {
    Leaf& leaf = *queue.leaf;
    const Standing standing = standing_of(state_, queue, partition_, offer_.mode, allowed);
    bool is_examined = false;
    bool has_offered = false;
    const std::vector<AppState*>& admitted = ordered_apps(state_, queue);
    for (AppState* app : standing.is_under ? leaf.asking : admitted) {
      if (!is_served(leaf, *app)) continue;
      if (!standing.is_under && !makes_up_for_limit(standing, *app)) {
        if (!is_examined && app->reservation_count == 0) turn_back_at_limit(state_, queue, partition_);
        return Outcome::kNothing;
      }
      if (!app->user->is_known(leaf.users_version)) {
        app->user->missed_at = leaf.users_version;
        continue;
      }
      if (!std::exchange(is_examined, true)) begin_examining(state_, leaf, partition_, offer_.mode, allowed);
      app->was_examined = true;
      if (app->open_asks.empty()) continue;
      const UserVerdict verdict = check_user(state_, *app, partition_, offer_.mode);
      if (!verdict.allowed || !app->asks_in(asked_partition_)) continue;
      has_offered = true;
      withheld = standing.headroom();
      const Outcome outcome = offer_to_app(state_, offer_, *app, withheld, verdict.excess);
      if (outcome != Outcome::kNothing) return outcome;
    }
    if (!standing.is_under) return Outcome::kNothing;
    if (!is_examined) {
      // An app that asks for nothing is examined too.
      const auto is_met = [&](const AppState* app) { return is_served(leaf, *app) && app->user->is_present; };
      if (std::none_of(admitted.begin(), admitted.end(), is_met)) return Outcome::kNothing;
      begin_examining(state_, leaf, partition_, offer_.mode, allowed);
    }
    if (!has_offered) leave_without_offer(state_, queue, partition_);
    return Outcome::kNothing;
  }

  [[nodiscard]] bool is_served(const Leaf& leaf, const AppState& app) const {
    return leaf.order != AppOrder::kFifoWithPartitions || is_served_in(state_, app, partition_);
  }

  /// At its limit, a leaf's turn lasts only while each app in order has reservations that make up for that.
  [[nodiscard]] bool makes_up_for_limit(const Standing& standing, const AppState& app) const {
    return app.reservation_count > 0 && is_under_without(state_, standing, app.accounts[kDefaultPartition].reserved);
  }

  State& state_;
  const Offer& offer_;
  PartitionId partition_;
  PartitionId asked_partition_;
};

/// A shared label that its own asks leave alone gets a second walk, for the asks that name none.
bool walk_in_both_modes(State& state, Offer&& offer) {
  if (Walk{state, offer}.run()) return true;
  offer.mode = Mode::kBorrowedLabel;
  return state.ledger.partitions()[offer.partition].shared && Walk{state, offer}.run();
}

}  // namespace

bool walk(State& state, NodeId node, Proposal& proposal) {
  state.note_walk();
  return walk_in_both_modes(state, {node, nullptr, state.partition_of(node), Mode::kOwnLabel, proposal});
}

bool walk(State& state, PartitionId partition, NodeOrder& candidates, Proposal& proposal) {
  state.note_walk();
  return walk_in_both_modes(state, {kNoId, &candidates, partition, Mode::kOwnLabel, proposal});
}

}  // namespace fairway::capacity
