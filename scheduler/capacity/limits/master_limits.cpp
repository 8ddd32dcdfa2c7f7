#include "scheduler/capacity/limits/master_limits.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/limits/limit_variants.h"
#include "scheduler/capacity/skipping/blocked_queues.h"
#include "scheduler/capacity/state/users.h"

namespace fairway::capacity {
namespace {

Amounts of_all_masters(const State& state, const Queue& queue, PartitionId partition, const QueueConfig& limits) {
  const QueueShare& share = limits.shares[partition];
  const Amounts minimum = state.config.minimum_allocation;
  Amounts usable = share.guaranteed;
  if (partition == kDefaultPartition) {
    const Amounts seen = queue.leaf->sees_whole_cluster
                             ? queue.leaf->last_limit
                             : state.min(state.cluster.round_down(share.maximum), limit_last_seen(state, queue));
    const bool covers_guarantee = state.has(Difference::kMasterLimitByShare)
                                      ? state.compare(seen, share.guaranteed) >= 0
                                      : state.calculator.fits(share.guaranteed, seen);
    if (covers_guarantee) usable = seen;
  }
  return state.calculator.scale_up(usable, share.max_master_fraction, minimum);
}

Amounts of_users_masters(const State& state, const Queue& queue, PartitionId partition, const User& user,
                         const QueueConfig& limits) {
  const QueueShare& share = limits.shares[partition];
  float fraction = share.max_master_fraction;
  if (!limits.has_no_user_ceiling) {
    const int users = std::max(queue.leaf->asking_users + queue.leaf->waiting_only_users_seen, 1);
    const float user_share = std::max(limits.minimum_user_limit_percent / 100, 1 / static_cast<float>(users));
    fraction = fraction * std::min(user_share * user.weight, 1.0F) * limits.user_limit_factor;
  }
  return state.min(state.calculator.scale_up(share.guaranteed, fraction, state.config.minimum_allocation),
                   of_all_masters(state, queue, partition, limits));
}

/// One pass over a leaf's waiting apps. It goes on past those that do not fit.
class AdmissionPass {
 public:
  AdmissionPass(State& state, Queue& queue) : state_{state}, queue_{queue}, leaf_{*queue.leaf} {
    for (PartitionId partition = 0; partition < state.partition_count(); ++partition) {
      vary_limit(state, queue, limits_.emplace_back().queue,
                 [&](const QueueConfig& limits) { return of_all_masters(state, queue, partition, limits); });
    }
  }

  void run() {
    bool may_be_hopeless = true;
    for (auto next = leaf_.waiting.begin(); next != leaf_.waiting.end();) {
      AppState& app = **next;
      admit_leaked_before(&app);
      if (fits(app)) {
        next = leaf_.waiting.erase(next);
        admit(app);
        may_be_hopeless = true;
      } else if (std::exchange(may_be_hopeless, false) && is_hopeless()) {
        return;
      } else {
        ++next;
      }
    }
    admit_leaked_before(nullptr);
  }

 private:
  struct Limits {
    VariedLimit queue;
    std::optional<VariedLimit> user;  ///< Hadoop works it out for the first user that it meets, and keeps it for all.
  };

  [[nodiscard]] bool within(const Amounts& used, const Amounts& master, const VariedLimit& limit) const {
    return by_limit(state_, queue_, limit,
                    [&](const Amounts& most) { return state_.calculator.fits(used + master, most); });
  }

  bool fits(AppState& app) {
    const PartitionId partition = app.master_partition;
    const Amounts& masters = leaf_.accounts[partition].masters;
    // However low the limits, one master may run.
    const bool is_first = (leaf_.admitted.empty() && leaf_.leaked_admitted == 0) || masters.memory_mib() <= 0;
    Limits& limits = limits_[partition];
    if (!is_first && !within(masters, app.master_size, limits.queue)) return false;
    enrol_user(state_, queue_, *app.user);
    if (!limits.user) {
      vary_limit(state_, queue_, limits.user.emplace(), [&](const QueueConfig& config) {
        return of_users_masters(state_, queue_, partition, *app.user, config);
      });
    }
    return is_first || within(app.user->accounts[partition].masters, app.master_size, *limits.user);
  }

  /// Spares a long backlog a pass in which not even its smallest master could fit.
  [[nodiscard]] bool is_hopeless() const {
    if (leaf_.has_labelled_masters || !leaf_.leaked_waiting.empty()) return false;
    const Limits& limits = limits_[kDefaultPartition];
    if (!within(leaf_.accounts[kDefaultPartition].masters, leaf_.smallest_master, limits.queue)) return true;
    if (!limits.user || leaf_.waiting.size() <= leaf_.present_users.size()) return false;
    std::size_t blocked_apps = 0;
    for (const User* user : leaf_.present_users) {
      if (within(user->accounts[kDefaultPartition].masters, leaf_.smallest_master, *limits.user)) continue;
      blocked_apps += static_cast<std::size_t>(std::max(0, user->waiting_apps));
    }
    return blocked_apps == leaf_.waiting.size();
  }

  void admit(AppState& app) {
    count_as_admitted(app);
    app.standing = AppState::Standing::kAdmitted;
    insert_in_order(leaf_, app);
  }

  void admit_leaked_before(const AppState* app) {
    std::vector<AppState>& leaked = leaf_.leaked_waiting;
    while (next_leaked_ < leaked.size() && (app == nullptr || FirstComeOrder{}(&leaked[next_leaked_], app))) {
      if (fits(leaked[next_leaked_])) {
        count_as_admitted(leaked[next_leaked_]);
        ++leaf_.leaked_admitted;
        leaked.erase(leaked.begin() + static_cast<std::ptrdiff_t>(next_leaked_));
      } else {
        ++next_leaked_;
      }
    }
  }

  void count_as_admitted(const AppState& app) {
    unblock(state_, queue_);
    count_user_apps(state_, queue_, *app.user, -1, +1);
    leaf_.accounts[app.master_partition].masters += app.master_size;
    app.user->accounts[app.master_partition].masters += app.master_size;
    state_.note_change();
  }

  State& state_;
  Queue& queue_;
  Leaf& leaf_;
  std::vector<Limits> limits_;  ///< By partition.
  std::size_t next_leaked_ = 0;
};

void leak_app(Leaf& leaf, const AppState& app) {
  std::vector<AppState>& leaked = leaf.leaked_waiting;
  const auto is_later = [&](const AppState& other) { return FirstComeOrder{}(&app, &other); };
  leaked.insert(std::find_if(leaked.begin(), leaked.end(), is_later), app);
}

}  // namespace

Amounts master_limit(const State& state, const Queue& queue, PartitionId partition) {
  return of_all_masters(state, queue, partition, *queue.config);
}

Amounts user_master_limit(const State& state, const Queue& queue, PartitionId partition, const User& user) {
  return of_users_masters(state, queue, partition, user, *queue.config);
}

void join_leaf(State& state, AppState& app) {
  Leaf& leaf = *app.queue->leaf;
  count_user_apps(state, *app.queue, *app.user, +1, 0);
  if (app.standing != AppState::Standing::kAdmitted) app.standing = AppState::Standing::kWaiting;
  const bool is_alone = leaf.waiting.empty();
  leaf.smallest_master = is_alone ? app.master_size : each_min(leaf.smallest_master, app.master_size);
  leaf.has_labelled_masters = app.master_partition != kDefaultPartition || (!is_alone && leaf.has_labelled_masters);
  leaf.waiting.insert(&app);
  if (state.ledger.total().memory_mib() > 0) admit_waiting_apps(state, *app.queue);
}

void leave_leaf(State& state, AppState& app) {
  unblock(state, *app.queue);
  Leaf& leaf = *app.queue->leaf;
  enrol_user(state, *app.queue, *app.user);
  const bool was_admitted = remove_from_order(leaf, app);
  const bool was_waiting = leaf.waiting.erase(&app) > 0;
  if (was_admitted) {
    if (was_waiting) leak_app(leaf, app);
    leaf.accounts[app.master_partition].masters -= app.master_size;
    app.user->accounts[app.master_partition].masters -= app.master_size;
  }
  app.standing = AppState::Standing::kAbsent;
  // Hadoop takes one off the waiting apps even for a held app, which it never counted there.
  count_user_apps(state, *app.queue, *app.user, was_admitted ? 0 : -1, was_admitted ? -1 : 0);
  state.note_change();
  admit_waiting_apps(state, *app.queue);
}

void admit_waiting_apps(State& state, Queue& queue) {
  if (!queue.leaf->waiting.empty() || !queue.leaf->leaked_waiting.empty()) AdmissionPass{state, queue}.run();
}

}  // namespace fairway::capacity
