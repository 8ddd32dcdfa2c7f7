#pragma once

#include "scheduler/base/diagnostic.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// Names each setting, of the config or of a `set` event, that would change Hadoop's decisions and is not modelled.
void warn_of_unmodelled(const Scenario& scenario, const Warn& warn);

}  // namespace fairway
