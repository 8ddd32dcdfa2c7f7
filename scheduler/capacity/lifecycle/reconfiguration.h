#pragma once

#include <optional>
#include <string>

#include "scheduler/capacity/monitors/monitors.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// `yarn rmadmin -refreshQueues`. Returns why it is refused, if it is. CapacityScheduler.reinitialize
std::optional<std::string> reconfigure(State& state, Monitors& monitors, const Properties& properties);

/// Follows a queue's creation or deletion, after which the tree has sized the subtree at `top` anew.
void follow_subtree(State& state, QueueId top);

}  // namespace fairway::capacity
