#pragma once

// Delay scheduling: an ask that names places lets some heartbeats pass before it settles for a rack, or for anywhere.

#include <cstdint>
#include <optional>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

enum class Locality : std::uint8_t { kNode, kRack, kOffSwitch };

/// No ask lets more offers pass than this.
inline std::int64_t longest_delay(const State& state) { return state.ledger.live_nodes() + 1; }

/// Whether the ask has waited long enough to go anywhere. `missed` counts the present heartbeat too.
bool is_done_waiting(const State& state, const AskState& ask, std::int64_t missed);

/// `accepted_locality` for an ask that names places.
std::optional<Locality> locality_among_places(const State& state, const AskState& ask, NodeId node,
                                              std::int64_t missed);

/// How near the node is to the ask's places, if the ask accepts it now.
/// RegularContainerAllocator.assignContainersOnNode and canAssign
inline std::optional<Locality> accepted_locality(const State& state, const AskState& ask, NodeId node,
                                                 std::int64_t missed) {
  if (ask.names_places()) return locality_among_places(state, ask, node, missed);
  return ask.relax ? std::optional{Locality::kOffSwitch} : std::nullopt;
}

}  // namespace fairway::capacity
