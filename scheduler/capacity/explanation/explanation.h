#pragma once

// Why an app waits, from the state between changes. Nothing here writes a cache or reads a counter of heartbeats, so
// asking cannot alter a run, and skipping heartbeats cannot alter the answer.

#include <optional>
#include <span>
#include <vector>

#include "scheduler/capacity/state/state.h"
#include "scheduler/cluster/explainable.h"

namespace fairway::capacity {

/// Empty for an app that lacks nothing.
std::optional<Reason> explain(const State& state, AppId app);

/// An app that lacks nothing waits for its next heartbeat.
std::vector<Reason> explain_all(const State& state, std::span<const AppId> apps, Detail detail);

}  // namespace fairway::capacity
