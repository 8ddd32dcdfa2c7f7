#pragma once

#include <optional>

#include "scheduler/base/diagnostic.h"
#include "scheduler/base/time.h"
#include "scheduler/config/properties/property_table.h"

namespace fairway {

/// Whether this one of Hadoop's properties steers `hdrf` too.
bool hdrf_reads(const PropertyInfo& info);

struct PreemptionTiming {
  Millis wait = 0;      ///< How long an app waits before anything is preempted for it.
  Millis interval = 0;  ///< The least time between rounds.
};

/// Empty when preemption is off. Throws `InputError`.
std::optional<PreemptionTiming> read_preemption_timing(const Properties& properties);

/// Names each kind of setting that steers the capacity policy but not `hdrf`, unless `before` already had it so.
void warn_of_ignored_settings(const Properties& properties, const Properties& before, const Warn& warn);

}  // namespace fairway
