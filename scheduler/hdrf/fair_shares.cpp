#include "scheduler/hdrf/fair_shares.h"

#include <algorithm>

namespace fairway {

unsigned types_in(const Resources& resources) {
  unsigned types = 0;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) types |= resources[type] != 0 ? 1U << type : 0;
  return types;
}

std::vector<FluidAmounts> fair_shares(const std::vector<QueueSummary>& queues, PartitionId partition,
                                      const Resources& total, const LeafDemands& demands) {
  const FluidAmounts pool = to_fluid(total);
  std::vector<Resources> wanted(queues.size());
  for (const auto& [key, demand] : demands) {
    for (QueueId queue = key.first; queue != kNoId; queue = queues[queue].parent) wanted[queue] += demand;
  }

  std::vector<FluidClaim> claims;
  bool contended = false;
  for (QueueId id = 0; id < queues.size(); ++id) {
    if (id == kRootQueue || partition >= queues[id].shares.size()) {
      claims.push_back({id == kRootQueue ? 0 : queues[id].parent, 1, pool});
      contended = contended || !wanted[id].fits_in(total);
      continue;
    }
    const QueueSummary::Share& share = queues[id].shares[partition];
    const double weight = std::max(kLeastWeight, dominant_share(to_fluid(share.guaranteed), pool));
    claims.push_back({queues[id].parent, weight, to_fluid(share.maximum)});
    contended = contended || !wanted[id].fits_in(share.maximum);
  }
  std::vector<FluidAmounts> shares(queues.size());
  if (!contended) {
    std::transform(wanted.begin(), wanted.end(), shares.begin(), to_fluid);
    return shares;
  }
  for (const auto& [key, demand] : demands) {
    if (!demand.is_zero()) claims.push_back({key.first, 1, pool, to_fluid(demand)});
  }
  shares = fluid_shares(claims);
  shares.resize(queues.size());
  return shares;
}

}  // namespace fairway
