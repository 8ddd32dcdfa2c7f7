#pragma once

// How much one user of a leaf may hold.
//
// Hadoop caches the limit until the leaf's users change, and each time that it takes the limit afresh it also recounts
// the users who only wait, which the master limits then use. So when a limit is refreshed is part of the behaviour.

#include "scheduler/capacity/limits/limit_variants.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The limit of an active user of weight 1, from the present state and no cache. UsersManager.computeUserLimit
Amounts compute_user_limit(const State& state, const Queue& queue, PartitionId partition, Mode mode);

/// Notes in the leaf what its `user-limit-factor` allows, and in a shared run what every member's does.
void set_user_ceiling(const State& state, Queue& queue);

/// A cheap proof that the user is within the limit of the default partition, which holds for most users who ask.
bool is_within_even_share(const State& state, const Leaf& leaf, const User& user);

/// Refreshes the cache as Hadoop would, and leaves the arithmetic until the limit is wanted.
inline UserLimitCache& refresh_user_limit(Leaf& leaf, PartitionId partition, Mode mode) {
  UserLimitCache& cache = leaf.accounts[partition].active_limit[static_cast<std::size_t>(mode)];
  if (cache.version != leaf.users_version) {
    cache.version = leaf.users_version;
    cache.is_computed = false;
    leaf.waiting_only_users_seen = leaf.waiting_only_users;
  }
  return cache;
}
void compute_deferred_user_limits(const State& state, Queue& queue);
/// What any call from an app's master does to its leaf.
void refresh_user_limits_for(AppState& app);

Amounts weigh_limit(const State& state, const Amounts& limit, const User& user);
/// The limit that scheduling applies, before weighting: the leaf shared among its active users.
/// UsersManager.getComputedResourceLimitForActiveUsers
const VariedLimit& active_user_limit(const State& state, Queue& queue, PartitionId partition, Mode mode);

/// What `verdict` says of that limit, weighted for the user.
template <class Verdict>
auto by_user_limit(const State& state, Queue& queue, const User& user, PartitionId partition, Mode mode,
                   const Verdict& verdict) {
  return by_limit(state, queue, active_user_limit(state, queue, partition, mode),
                  [&](const Amounts& limit) { return verdict(weigh_limit(state, limit, user)); });
}

/// The limit that preemption within a queue applies: the leaf shared among all its users.
/// UsersManager.getComputedResourceLimitForAllUsers
Amounts user_limit_among_all(const State& state, Queue& queue, const User& user, PartitionId partition);

struct UserVerdict {
  bool allowed = false;
  Amounts excess;  ///< What the app must unreserve in return.

  bool operator==(const UserVerdict&) const = default;
};

/// A user is refused only when already above the limit, and not even then if the app's reservations make up for it.
/// AbstractLeafQueue.canAssignToUser
UserVerdict check_user_limit(const State& state, const AppState& app, PartitionId partition, const Amounts& limit);

}  // namespace fairway::capacity
