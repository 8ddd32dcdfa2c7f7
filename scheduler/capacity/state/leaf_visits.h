#pragma once

// What a walk leaves behind in a leaf.

#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/skipping/blocked_queues.h"

namespace fairway::capacity {

/// The walk has met its first app. AbstractLeafQueue.updateCurrentResourceLimits
inline void begin_examining(State& state, Leaf& leaf, PartitionId partition, Mode mode, const Amounts& allowed) {
  ++leaf.visits;
  leaf.last_limit = allowed;
  leaf.sees_whole_cluster = false;
  refresh_user_limit(leaf, partition, mode);
  state.news.trace->examined_apps = true;
}

/// The leaf is at its limit, and its first app has no reservation to give up.
inline void turn_back_at_limit(const State& state, Queue& leaf, PartitionId partition) {
  if (skips_blocked_queues(state, partition)) note_refusal_at_limit(state, leaf);
}

/// No app that asks has a user who is within the limit.
inline void leave_without_offer(const State& state, Queue& leaf, PartitionId partition) {
  if (skips_blocked_queues(state, partition)) leaf.blocked = Blocked::kByUserLimits;
}

/// `check_user_limit`, which is worked out once for all of a user's apps, and not again while the users stand still.
inline UserVerdict check_user(const State& state, Leaf& leaf, const AppState& app, PartitionId partition, Mode mode) {
  User& user = *app.user;
  const bool remembers = skips_blocked_queues(state, partition);
  if (remembers && user.within_limit_at == leaf.users_version) return {.allowed = true};
  // Only an app's own reservations can set it apart from its user's other apps.
  const bool was_refused = user.refused_in_visit == leaf.visits || (remembers && user.refused_at == leaf.users_version);
  if (was_refused && app.reservation_count == 0) return {};
  if (remembers && is_within_even_share(state, leaf, user)) {
    user.within_limit_at = leaf.users_version;
    return {.allowed = true};
  }
  const UserVerdict verdict = by_user_limit(state, *app.queue, user, partition, mode, [&](const Amounts& limit) {
    return check_user_limit(state, app, partition, limit);
  });
  if (!verdict.allowed) user.refused_in_visit = leaf.visits;
  if (remembers && !verdict.allowed) user.refused_at = leaf.users_version;
  if (remembers && verdict.allowed && verdict.excess.is_zero()) user.within_limit_at = leaf.users_version;
  return verdict;
}

/// The user's limit again, for a commit that first releases some of what the user holds.
inline bool stays_within_user_limit(const State& state, const AppState& app, PartitionId partition, Mode mode,
                                    const Amounts& released) {
  if (skips_blocked_queues(state, partition) && app.user->within_limit_at == app.queue->leaf->users_version)
    return true;
  return by_user_limit(state, *app.queue, *app.user, partition, mode, [&](const Amounts& limit) {
    return state.compare(app.user->accounts[partition].used - released, limit) <= 0;
  });
}

}  // namespace fairway::capacity
