#pragma once

// How many nodes an ask may hold reserved: one for each task, and more the longer its retries fail.

#include <cstdint>

#include "scheduler/capacity/skipping/walk_trace.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Whether, after so many failed retries, the ask may take another node without giving up a reservation.
bool may_take_another_after(const State& state, const AskState& ask, std::int64_t failed_retries);

bool has_starved(const State& state, AskState& ask, WalkTrace& trace);

/// The same for now. A refusal that will lapse says when in `trace`.
inline bool may_take_another(const State& state, AskState& ask, WalkTrace& trace) {
  return ask.count > std::ssize(ask.reservations) || has_starved(state, ask, trace);
}

}  // namespace fairway::capacity
