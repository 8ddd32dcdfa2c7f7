#pragma once

#include <map>
#include <utility>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/hdrf/fluid.h"

namespace fairway {

/// The weight of a queue with no capacity: it gets what its siblings leave.
inline constexpr double kLeastWeight = 1e-9;

/// A bit for each type of which there is some.
unsigned types_in(const Resources& resources);

/// What leaves hold and ask for in one partition. It is kept apart by `types_in`, so that running out of GPUs does not
/// stop a leaf's work that needs none.
using LeafDemands = std::map<std::pair<QueueId, unsigned>, Resources>;

using FairShares = std::map<QueueId, FluidAmounts>;

/// The fluid ideal of these leaves and of the queues above them, with the guarantees as weights.
FairShares fair_shares(const std::vector<QueueSummary>& queues, PartitionId partition, const Resources& total,
                       const LeafDemands& demands);

}  // namespace fairway
