#pragma once

// The order in which a gang that minds the network tries domains and nodes.

#include <span>
#include <vector>

#include "scheduler/gang/gang.h"

namespace fairway {

/// The racks or blocks that have room for all members of `part`, those with the least to spare first.
std::vector<std::span<const NodeId>> tightest_domains(const Placer& placer, const GangPart& part, NetworkLevel level);

/// The nodes of one domain at `level`, in the order in which to fill them so that `part` spans few blocks and racks.
std::vector<NodeId> compact_order(const Placer& placer, const GangPart& part, std::span<const NodeId> domain,
                                  NetworkLevel level);

}  // namespace fairway
