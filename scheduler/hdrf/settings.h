#pragma once

#include <optional>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/properties/property_table.h"
#include "scheduler/gang/reclaim/timing.h"

namespace fairway {

/// Whether this one of Hadoop's properties steers `hdrf` too.
bool hdrf_reads(const PropertyInfo& info);

struct PreemptionSettings {
  PreemptionTiming timing;
  double dead_band = 0;    ///< How far a share may be from what is due to it, as a fraction of that.
  double round_limit = 0;  ///< The most of a partition that changes hands in one round.
  double pace = 0;         ///< The part of its shortfall that a leaf or an app gains in one round.
};

/// Empty when preemption is off. Throws `InputError`.
std::optional<PreemptionSettings> read_preemption_settings(const Properties& properties);

}  // namespace fairway
