#pragma once

// How many nodes an ask may hold reserved: one for each task, and more the longer its retries fail.

#include <cstdint>
#include <optional>

#include "scheduler/capacity/state/opportunities.h"

namespace fairway::capacity {

/// Whether, after so many failed retries, the ask may take another node without giving up a reservation.
/// RegularContainerAllocator.shouldAllocOrReserveNewContainer
bool may_take_another_after(const State& state, const AskState& ask, std::int64_t failed_retries);

/// The same for now.
inline bool may_take_another(const State& state, AskState& ask) {
  return ask.count > std::ssize(ask.reservations) || has_starved(state, ask);
}

/// The least such count, if there is one, for an ask that has not reached it.
std::optional<std::int64_t> retries_that_earn_another(const State& state, const AskState& ask);

}  // namespace fairway::capacity
