#pragma once

// The capacity policy's answers to `Explainable`, on who goes first and what preemption would do.

#include <string>

#include "scheduler/capacity/state/state.h"
#include "scheduler/cluster/explainable.h"

namespace fairway::capacity {

void describe_contender(const State& state, AppId app, Contender& contender);
/// 0 unless its parent orders by priority.
int priority_among_siblings(const State& state, QueueId queue);
/// Empty where preemption has no part in the wait.
std::string explain_preemption(const State& state, AppId app, QueueId holder);

}  // namespace fairway::capacity
