#pragma once

#include <optional>

#include "scheduler/base/time.h"
#include "scheduler/config/properties/properties.h"

namespace fairway {

/// When Fairway's own rules preempt. They take it from the settings of Hadoop's preemption monitor.
struct PreemptionTiming {
  Millis wait = 0;      ///< How long an app waits before anything is preempted for it.
  Millis interval = 0;  ///< The least time between rounds.
};

/// Empty when preemption is off. Throws `InputError`.
std::optional<PreemptionTiming> read_preemption_timing(const Properties& properties);

}  // namespace fairway
