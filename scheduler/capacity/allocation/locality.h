#pragma once

// Delay scheduling: an ask that names places lets some heartbeats pass before it settles for a rack, or for anywhere.

#include <cstdint>
#include <optional>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

enum class Locality { kNode, kRack, kOffSwitch };

/// Whether the ask has waited long enough to go anywhere. `missed` counts the present heartbeat too.
bool is_done_waiting(const State& state, const AskState& ask, std::int64_t missed);

/// How near the node is to the ask's places, if the ask accepts it now. A reserved node need not be waited for.
std::optional<Locality> accepted_locality(const State& state, const AskState& ask, NodeId node, std::int64_t missed);

}  // namespace fairway::capacity
