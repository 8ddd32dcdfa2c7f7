#pragma once

// Why an app waits, from the state between changes. Nothing here writes a cache or reads a counter of heartbeats, so
// asking cannot alter a run, and skipping heartbeats cannot alter the answer.

#include <optional>
#include <span>
#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Empty for an app that lacks nothing.
std::optional<Reason> explain(const State& state, AppId app);

/// With no detail. An app that lacks nothing waits for its next heartbeat.
std::vector<Reason> causes_of(const State& state, std::span<const AppId> apps);

}  // namespace fairway::capacity
