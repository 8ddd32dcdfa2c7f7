#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scheduler/gang/reclaim/quotas.h"
#include "scheduler/gang/reclaim/victims.h"

namespace fairway {

/// Containers to preempt, and where a gang starts once they have ended.
struct Reclaim {
  std::vector<ContainerId> preempted;  ///< An app's master comes after its tasks.
  std::vector<GangMember> members;
};

namespace reclaim {

/// The victims that let the gang start within its limits, at the least loss that is found. None of them is needless.
/// Leaves the nodes as they were.
std::optional<Reclaim> search_victims(GangNodes& nodes, const Quotas& quotas, const Gang& gang,
                                      std::span<const GangLimit> limits, std::vector<Victim> victims);

}  // namespace reclaim
}  // namespace fairway
