#include "scheduler/hdrf/fair_shares.h"

#include <algorithm>

namespace fairway {

unsigned types_in(const Resources& resources) {
  unsigned types = 0;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) types |= resources[type] != 0 ? 1U << type : 0;
  return types;
}

FairShares fair_shares(const std::vector<QueueSummary>& queues, PartitionId partition, const Resources& total,
                       const LeafDemands& demands) {
  struct Claimant {
    Resources wanted;
    std::size_t claim = 0;
  };
  std::map<QueueId, Claimant> claimants;
  for (const auto& [key, demand] : demands) {
    for (QueueId queue = key.first; queue != kNoId; queue = queues[queue].parent) claimants[queue].wanted += demand;
  }

  const FluidAmounts pool = to_fluid(total);
  std::vector<FluidClaim> claims;
  bool contended = false;
  for (auto& [id, claimant] : claimants) {
    claimant.claim = claims.size();
    const std::size_t parent = id == kRootQueue ? 0 : claimants[queues[id].parent].claim;
    if (id == kRootQueue || partition >= queues[id].shares.size()) {
      claims.push_back({parent, 1, pool});
      contended = contended || !claimant.wanted.fits_in(total);
      continue;
    }
    const QueueSummary::Share& share = queues[id].shares[partition];
    const double weight = std::max(kLeastWeight, dominant_share(to_fluid(share.guaranteed), pool));
    claims.push_back({parent, weight, to_fluid(share.maximum)});
    contended = contended || !claimant.wanted.fits_in(share.maximum);
  }
  std::vector<FluidAmounts> filled;
  if (contended) {
    for (const auto& [key, demand] : demands) {
      if (!demand.is_zero()) claims.push_back({claimants[key.first].claim, 1, pool, to_fluid(demand)});
    }
    filled = fluid_shares(claims);
  }
  FairShares shares;
  for (const auto& [id, claimant] : claimants) {
    shares.emplace_hint(shares.end(), id, contended ? filled[claimant.claim] : to_fluid(claimant.wanted));
  }
  return shares;
}

}  // namespace fairway
