#include "scheduler/capacity/preemption/shares/app_shares.h"

#include <algorithm>
#include <set>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/preemption/shares/demand.h"
#include "scheduler/capacity/preemption/shares/java_heap.h"

namespace fairway::capacity::preemption {
namespace {

/// Hadoop stops memory and vcores at zero, and lets other types go below.
Amounts take_off(Amounts amount, const Amounts& part) {
  amount -= part;
  for (const std::size_t type : {kMemory, kVcores}) amount[type] = std::max<std::int64_t>(amount[type], 0);
  return amount;
}

/// The most deserving app first. The fair order has cycles: it goes by usage within a user, but by age between users
/// who hold the same.
struct ByDesert {
  const State* state = nullptr;
  bool is_fair = false;

  int operator()(const AppShare* left, const AppShare* right) const { return goes_first(*left, *right) ? -1 : 1; }

  [[nodiscard]] bool goes_first(const AppShare& left, const AppShare& right) const {
    if (!is_fair) return FirstComeOrder{}(left.app, right.app);
    if (left.user == right.user) return is_fairly_before(*left.app, *right.app);
    if (left.user->tasks == right.user->tasks) return left.app->sequence < right.app->sequence;
    return state->compare(left.user->tasks, right.user->tasks) < 0;
  }
};

class AppSharing {
 public:
  AppSharing(Round& round, Queue& queue, PartitionId partition)
      : round_{round}, state_{round.state}, queue_{queue}, partition_{partition} {}

  AppShares run() && {
    const Leaf& leaf = *queue_.leaf;
    std::vector<AppState*> apps(leaf.waiting.begin(), leaf.waiting.end());
    apps.insert(apps.end(), leaf.admitted.begin(), leaf.admitted.end());
    weigh_users(apps);
    if (queue_.config->intra_queue_preemption_disabled || queue_.accounts[partition_].pending == 0) {
      return std::move(shares_);
    }
    const Claim& claim = round_.claim(queue_.id, partition_);
    const Amounts kept = claim.used - claim.owed - leaf.accounts[partition_].masters;
    const bool is_fifo = leaf.order != AppOrder::kFair;
    if (is_fifo)
      std::inplace_merge(apps.begin(), apps.begin() + std::ssize(leaf.waiting), apps.end(), FirstComeOrder{});
    // An app that is served while it waits stands twice, and ties with itself: see app_order.h.
    if (is_fifo && std::ranges::adjacent_find(apps) == apps.end()) {
      share_out_in_turn(apps, kept);
    } else {
      share_out_from_heap(apps, kept);
    }
    find_spare();
    return std::move(shares_);
  }

 private:
  void weigh_users(const std::vector<AppState*>& apps) {
    for (AppState* app : apps) {
      recall_user(state_, *app);
      const auto [entry, is_new] = shares_.users.try_emplace(app->user);
      UserShare& user = entry->second;
      if (is_new) {
        user.tasks = app->user->accounts[partition_].used;
        user.limit = user_limit_among_all(state_, queue_, *app->user, partition_);
      }
      if (app->standing != AppState::Standing::kAdmitted || app->master_partition != partition_) continue;
      user.masters += app->master_size;
      user.tasks -= app->master_size;
      user.limit -= app->master_size;
    }
  }

  AppShare open_share(const AppState& app) {
    const bool has_master = app.asks.front().count == 0 && app.master_partition == partition_;
    return {.app = &app,
            .user = &shares_.users[app.user],
            .used = app.accounts[partition_].used,
            .master = has_master ? app.master_size : Amounts{}};
  }

  [[nodiscard]] bool can_serve_from(const Amounts& left) const {
    const bool lacks_a_type = round_.settings.conservative_within_queue && state_.calculator.any_at_most_zero(left);
    return round_.is_positive(left) && !lacks_a_type;
  }

  // These two serve the apps from what the leaf will keep, and list them in reverse.

  /// Most of a long backlog comes too late to be served and holds nothing to give, so it is not listed.
  void share_out_in_turn(const std::vector<AppState*>& apps, Amounts left) {
    auto app = apps.begin();
    for (; app != apps.end() && can_serve_from(left); ++app) serve(shares_.apps.emplace_back(open_share(**app)), left);
    for (; app != apps.end(); ++app) {
      if (!(*app)->accounts[partition_].used.is_zero()) shares_.apps.push_back(open_share(**app));
    }
    std::ranges::reverse(shares_.apps);
  }

  void share_out_from_heap(const std::vector<AppState*>& apps, Amounts left) {
    std::vector<AppShare> shares;
    shares.reserve(apps.size());
    for (const AppState* app : apps) shares.push_back(open_share(*app));
    const ByDesert by_desert{&state_, queue_.leaf->order == AppOrder::kFair && round_.settings.user_limit_first};
    // Hadoop draws them from a heap and files them in a red-black tree. With cycles in the order, only the same two
    // structures give the same result.
    JavaHeap<AppShare*, ByDesert> unserved{by_desert};
    const auto reversed = [&](const AppShare* left, const AppShare* right) { return by_desert(right, left) < 0; };
    std::multiset<AppShare*, decltype(reversed)> served{reversed};
    for (AppShare& app : shares) unserved.push(&app);
    while (!unserved.empty()) {
      AppShare& app = *unserved.pop();
      served.insert(&app);
      if (can_serve_from(left)) serve(app, left);
    }
    shares_.apps.reserve(apps.size());
    for (const AppShare* app : served) shares_.apps.push_back(*app);
  }

  void serve(AppShare& app, Amounts& left) {
    UserShare& user = *app.user;
    app.selected = selected_of(*app.app);
    user.selected += app.selected;
    if (state_.compare(user.ideal, user.limit) >= 0) return;
    const Amounts kept = app.used - app.master - app.selected;
    const Amounts wanted = is_waiting_gang(state_, *app.app) ? kept : kept + app.app->pending(partition_);
    const Amounts user_room = user.limit - user.ideal;
    app.ideal = state_.min(left, state_.min(wanted, user_room));
    user.ideal += app.ideal;
    if (state_.compare(app.ideal, kept) > 0) app.lacks = app.ideal - kept;
    left = take_off(left, app.ideal);
  }

  /// Victims count in the partition that they asked for.
  [[nodiscard]] Amounts selected_of(const AppState& app) const {
    Amounts sum;
    for (const Victim& victim : round_.selection.victims()) {
      if (victim.id.app_sequence != app.sequence || victim.id.attempt != app.attempt) continue;
      const PartitionId asked = victim.borrows_label ? kDefaultPartition : state_.partition_of(victim.node);
      if (asked == partition_) sum += victim.size;
    }
    return sum;
  }

  void find_spare() {
    const Claim& claim = round_.claim(queue_.id, partition_);
    const Amounts most = AmountCalculator::multiply(claim.guaranteed, round_.settings.most_within_queue);
    const Amounts unclaimed = state_.compare(most, claim.owed) > 0 ? most - claim.owed : Amounts{};
    Amounts allowed = state_.min(unclaimed, round_.budget);
    for (AppShare& app : shares_.apps) {
      if (!round_.is_positive(allowed)) return;
      if (!round_.is_positive(app.used)) continue;
      Amounts excess = take_off(take_off(app.used - app.ideal, app.selected), app.master);
      // A user may overshoot the limit by one container, which would otherwise be killed and granted for ever.
      if (round_.settings.user_limit_first) excess = take_off(excess, state_.config.minimum_allocation);
      app.spares = state_.min(state_.calculator.max(state_.ledger.total(), excess, {}), allowed);
      allowed = take_off(allowed, app.spares);
    }
  }

  Round& round_;
  State& state_;
  Queue& queue_;
  PartitionId partition_;
  AppShares shares_;
};

}  // namespace

AppShares share_among_apps(Round& round, Queue& queue, PartitionId partition) {
  const Leaf& leaf = *queue.leaf;
  if (leaf.admitted.size() + leaf.waiting.size() == 1) return {};
  if (used_capacity(round.state, queue, partition) < round.settings.least_used_capacity) return {};
  return AppSharing{round, queue, partition}.run();
}

}  // namespace fairway::capacity::preemption
