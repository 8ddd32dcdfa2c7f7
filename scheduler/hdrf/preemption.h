#pragma once

#include <span>

#include "scheduler/hdrf/claims.h"
#include "scheduler/hdrf/settings.h"
#include "scheduler/hdrf/waiting_gangs.h"

namespace fairway {

struct PreemptionSetup {
  ContainerAllocator& allocator;
  Claims& claims;
  WaitingGangs& gangs;
  const WeightedQueues& queues;
  const PreemptionSettings& settings;
};

/// Starts tasks of `claimants` in room taken from others: first between leaves, then between the apps of each leaf.
/// Only those above the fluid ideal lose, nobody gains beyond it, and nothing is ended unless that starts a task. The
/// newest containers go first; masters, members of gangs and containers that are about to end stay.
void preempt_for(const PreemptionSetup& setup, std::span<const AppId> claimants);

}  // namespace fairway
