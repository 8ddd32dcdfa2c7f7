#pragma once

// Taking in what apps ask for.

#include <optional>
#include <span>
#include <string>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// The largest container that may be asked for, in `queue` if it is given and a leaf.
Amounts maximum_allocation(const State& state, const Queue* queue);

/// The label that a request means, given the app's own label and the queue's default.
std::string label_for(const State& state, const Queue* queue, std::optional<std::string> asked,
                      const std::optional<std::string>& app_label);

/// Takes the counts of `stages` from the ledger. One invalid ask refuses them all.
std::optional<Reason> update_asks(State& state, AppState& app, std::span<const StageIndex> stages);

/// Sets the count, and keeps the queues' pending counts, the app's open asks and its user's activity in step.
void set_count(State& state, AskState& ask, int count);
/// Drops an ended attempt's asks. Its user stays active, as in Hadoop, until the app is removed or next asks.
void void_asks(State& state, AppState& app);

}  // namespace fairway::capacity
