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
    const QueueAccount& account = parent.accounts[partition_];
    Amounts room = allowed - account.used;
    if (!is_plainly_under(state_, account, offer_.mode, allowed)) {
      const Standing standing = standing_of(state_, parent, partition_, offer_.mode, allowed);
      if (!standing.is_under && !is_under_without(state_, standing, reserved_below(parent))) return Outcome::kNothing;
      room = room_for_children(state_, parent, partition_, allowed);
    }

    Outcome outcome = Outcome::kNothing;
    OpenChildren children{state_, parent, partition_, room};
    while (Queue* const child = children.next()) {
      if (!has_business(*child)) continue;
      const Amounts allowance = allowance_of(state_, *child, partition_, room);
      Amounts kept;
      const Outcome result = child->leaf ? enter_leaf(*child, allowance, kept) : enter_parent(*child, allowance, kept);
      if (result == Outcome::kProposed) return result;
      if (result == Outcome::kNothing) continue;
      outcome = result;
      if (!state_.cluster.is_at_most(Amounts{}, kept)) continue;
      withheld += kept;
      room -= kept;
      children.room_shrank();
    }
    return outcome;
  }

  /// One walk's stay in one leaf.
  struct Visit {
    Queue& queue;
    Leaf& leaf;
    const Amounts& allowed;
    const Amounts& headroom;
    bool has_examined = false;
    bool has_offered = false;
  };

  /// AbstractLeafQueue.assignContainers
  Outcome enter_leaf(Queue& queue, const Amounts& allowed, Amounts& headroom) {
    Visit visit{queue, *queue.leaf, allowed, headroom};
    const QueueAccount& account = queue.accounts[partition_];
    headroom = allowed - account.used;
    if (!is_plainly_under(state_, account, offer_.mode, allowed)) {
      const Standing standing = standing_of(state_, queue, partition_, offer_.mode, allowed);
      headroom = standing.headroom();
      if (!standing.is_under) return serve_at_limit(visit, standing);
    }
    return serve_under_limit(visit);
  }

  Outcome serve_under_limit(Visit& visit) {
    const std::vector<AppState*>& admitted = ordered_apps(state_, visit.queue);
    for (AppState* app : visit.leaf.asking) {
      if (!is_served(visit.leaf, *app)) continue;
      if (const Outcome outcome = examine(visit, *app); outcome != Outcome::kNothing) return outcome;
    }
    if (!visit.has_examined) {
      // An app that asks for nothing is examined too.
      const auto is_met = [&](const AppState* app) { return is_served(visit.leaf, *app) && app->user->is_present; };
      if (std::none_of(admitted.begin(), admitted.end(), is_met)) return Outcome::kNothing;
      begin_examining(state_, visit.leaf, partition_, offer_.mode, visit.allowed);
    }
    if (!visit.has_offered) leave_without_offer(state_, visit.queue, partition_);
    return Outcome::kNothing;
  }

  /// The leaf's turn lasts only while each app in order has reservations that make up for the limit.
  Outcome serve_at_limit(Visit& visit, const Standing& standing) {
    for (AppState* app : ordered_apps(state_, visit.queue)) {
      if (!is_served(visit.leaf, *app)) continue;
      if (app->reservation_count == 0) {
        if (!visit.has_examined) turn_back_at_limit(state_, visit.queue, partition_);
        break;
      }
      if (!is_under_without(state_, standing, app->accounts[kDefaultPartition].reserved)) break;
      if (const Outcome outcome = examine(visit, *app); outcome != Outcome::kNothing) return outcome;
    }
    return Outcome::kNothing;
  }

  [[gnu::always_inline]] Outcome examine(Visit& visit, AppState& app) {
    if (!app.user->is_known(visit.leaf.users_version)) {
      app.user->missed_at = visit.leaf.users_version;
      return Outcome::kNothing;
    }
    if (!std::exchange(visit.has_examined, true)) {
      begin_examining(state_, visit.leaf, partition_, offer_.mode, visit.allowed);
    }
    app.was_examined = true;
    if (app.open_asks.empty()) return Outcome::kNothing;
    const UserVerdict verdict = check_user(state_, visit.leaf, app, partition_, offer_.mode);
    if (!verdict.allowed || !app.asks_in(asked_partition_)) return Outcome::kNothing;
    visit.has_offered = true;
    return offer_to_app(state_, offer_, app, visit.headroom, verdict.excess);
  }

  [[nodiscard]] bool is_served(const Leaf& leaf, const AppState& app) const {
    return leaf.order != AppOrder::kFifoWithPartitions || is_served_in(state_, app, partition_);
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
  return state.is_shared(offer.partition) && Walk{state, offer}.run();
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
