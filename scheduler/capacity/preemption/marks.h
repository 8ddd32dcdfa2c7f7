#pragma once

#include <map>

#include "scheduler/capacity/preemption/selectors/victims.h"

namespace fairway::capacity::preemption {

/// The warnings that victims have had. One is killed when a round chooses it again after its wait; it need not have
/// been chosen in the rounds between.
class Marks {
 public:
  /// Marks a victim that has no mark. Returns when its wait ends, and drops the mark if that is not after `now`.
  /// A new mark never ends a wait in the same round.
  /// ProportionalCapacityPreemptionPolicy.preemptOrkillSelectedContainerAfterWait
  Millis warn(const HadoopId& id, Millis now, Millis wait_ms);
  /// Forgets the marks that are older than `age_ms`. Returns when the next of the others will be.
  /// ProportionalCapacityPreemptionPolicy.cleanupStaledPreemptionCandidates
  Millis expire(Millis now, Millis age_ms);

 private:
  std::map<HadoopId, Millis> marked_at_;
};

}  // namespace fairway::capacity::preemption
