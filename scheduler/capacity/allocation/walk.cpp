#include "scheduler/capacity/allocation/walk.h"

#include <algorithm>
#include <utility>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/skipping/blocked_queues.h"

namespace fairway::capacity {
namespace {

class Walk {
 public:
  Walk(State& state, const Offer& offer)
      : state_{state},
        offer_{offer},
        partition_{offer.partition},
        asked_partition_{offer.mode == Mode::kOwnLabel ? offer.partition : kDefaultPartition},
        skips_blocked_{state.skips && offer.partition == kDefaultPartition} {}

  bool run() {
    Resources withheld;
    return has_business(state_.root()) &&
           enter_parent(state_.root(), state_.total(asked_partition_), withheld) == Outcome::kProposed;
  }

 private:
  enum class Shortcut { kNone, kPassBlocked, kSkipThoseNeedingRoom };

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
    Shortcut shortcut = shortcut_for(room);
    bool are_all_blocked = skips_blocked_;
    bool all_need_room = skips_blocked_;
    for (const Turn& turn : parent.accounts[partition_].turns) {
      Queue& child = *turn.queue;
      if (!takes_shortcut(shortcut, child, room) && has_business(child)) {
        Resources kept;
        const Outcome result = enter(child, room, kept);
        if (result == Outcome::kProposed) return result;
        if (result == Outcome::kNoHeadroom) outcome = result;
        if (result == Outcome::kNoHeadroom && state_.compare(kept, Resources{}) >= 0) {
          withheld += kept;
          room -= kept;
          shortcut = shortcut_for(room);
        }
      }
      are_all_blocked &= child.blocked != Blocked::kNo;
      all_need_room &= child.needs_room;
    }
    if (are_all_blocked) block_parent(state_, parent);
    if (all_need_room) note_need_of_room(state_, parent);
    return outcome;
  }

  Outcome enter(Queue& queue, const Resources& room, Resources& withheld) {
    if (queue.was_passed) settle_passage(state_, queue);
    const Resources allowed = allowance_of(state_, queue, partition_, room);
    return queue.leaf ? enter_leaf(queue, allowed, withheld) : enter_parent(queue, allowed, withheld);
  }

  [[nodiscard]] Shortcut shortcut_for(const Resources& room) const {
    if (!skips_blocked_) return Shortcut::kNone;
    if (is_ample(state_, room)) return Shortcut::kPassBlocked;
    return is_exhausted(state_, room) ? Shortcut::kSkipThoseNeedingRoom : Shortcut::kNone;
  }

  bool takes_shortcut(Shortcut shortcut, Queue& queue, const Resources& room) const {
    if (shortcut == Shortcut::kSkipThoseNeedingRoom) return queue.needs_room;
    if (shortcut == Shortcut::kNone || queue.blocked == Blocked::kNo) return false;
    pass_by(queue, room);
    offer_.trace.examined_apps = true;
    return true;
  }

  Outcome enter_leaf(Queue& queue, const Resources& allowed, Resources& withheld) {
    Leaf& leaf = *queue.leaf;
    const Standing standing = standing_of(state_, queue, partition_, offer_.mode, allowed);
    bool is_examined = false;
    bool has_offered = false;
    const std::vector<AppState*>& admitted = ordered_apps(queue);
    for (AppState* app : standing.is_under ? leaf.asking : admitted) {
      if (!is_served(leaf, *app)) continue;
      if (!standing.is_under && !makes_up_for_limit(standing, *app)) {
        if (skips_blocked_ && !is_examined && app->reservation_count == 0) note_refusal_at_limit(state_, queue);
        return Outcome::kNothing;
      }
      if (!app->user->is_present) continue;
      if (!std::exchange(is_examined, true)) begin_examining(leaf, allowed);
      app->was_examined = true;
      if (app->open_asks.empty()) continue;
      const UserVerdict verdict = check_user(queue, *app);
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
      begin_examining(leaf, allowed);
    }
    if (skips_blocked_ && !has_offered) queue.blocked = Blocked::kByUserLimits;
    return Outcome::kNothing;
  }

  [[nodiscard]] bool is_served(const Leaf& leaf, const AppState& app) const {
    return leaf.order != AppOrder::kFifoWithPartitions || is_served_in(state_, app, partition_);
  }

  /// At its limit, a leaf's turn lasts only while each app in order has reservations that make up for that.
  [[nodiscard]] bool makes_up_for_limit(const Standing& standing, const AppState& app) const {
    return app.reservation_count > 0 && is_under_without(state_, standing, app.accounts[kDefaultPartition].reserved);
  }

  void begin_examining(Leaf& leaf, const Resources& allowed) const {
    ++leaf.visits;
    leaf.last_limit = allowed;
    leaf.sees_whole_cluster = false;
    refresh_user_limit(leaf, partition_, offer_.mode);
    offer_.trace.examined_apps = true;
  }

  UserVerdict check_user(Queue& queue, const AppState& app) const {
    User& user = *app.user;
    if (skips_blocked_ && user.within_limit_at == queue.leaf->users_version) return {.allowed = true};
    // Only an app's own reservations can set it apart from its user's other apps.
    if (app.reservation_count == 0 && user.refused_in_visit == queue.leaf->visits) return {};
    const UserVerdict verdict =
        check_user_limit(state_, app, partition_, user_limit(state_, queue, user, partition_, offer_.mode));
    if (!verdict.allowed) user.refused_in_visit = queue.leaf->visits;
    if (skips_blocked_ && verdict.allowed && verdict.excess.is_zero()) user.within_limit_at = queue.leaf->users_version;
    return verdict;
  }

  State& state_;
  const Offer& offer_;
  PartitionId partition_;
  PartitionId asked_partition_;
  bool skips_blocked_;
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
