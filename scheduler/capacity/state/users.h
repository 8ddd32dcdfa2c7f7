#pragma once

// The users of a leaf: who is present and active, and what each holds.

#include <string>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The user's record, present from now on.
User& enrol_user(State& state, Queue& queue, const std::string& name);
void enrol_user(State& state, Queue& queue, User& user);
/// Changes the user's counts of apps. A user left with none is forgotten.
void count_user_apps(State& state, Queue& queue, User& user, int waiting_change, int admitted_change);

/// The app has a new ask. That makes its user active only if the user has an admitted app.
void start_asking(State& state, AppState& app);
void stop_asking(AppState& app);

/// `change` is negative for a release.
void charge_user(State& state, AppState& app, PartitionId partition, const Amounts& change);

/// Sums the leaf's usage ratios afresh, which ends their drift.
void recount_usage_ratios(const State& state, Leaf& leaf);
/// Reads the weights again, after the config changed.
void reweigh_users(Queue& queue);
/// The sum of the weights of all present users.
float all_weights(const Queue& queue);

}  // namespace fairway::capacity
