#pragma once

#include "sim/scenario/scenario.h"

namespace fairway {

/// Warns if a large workload arrives only at whole heartbeat intervals, so that it always meets the same node first.
void warn_if_in_step_with_heartbeat(const Scenario& scenario, const Warn& warn);

}  // namespace fairway
