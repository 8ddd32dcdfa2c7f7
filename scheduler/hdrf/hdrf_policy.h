#pragma once

#include <memory>

#include "scheduler/cluster/policy.h"

namespace fairway {

/// Weighted hierarchical dominant-resource fairness over the queue tree, and DRF among the apps of a leaf.
std::unique_ptr<Policy> make_hdrf_policy(const PolicySetup& setup);

}  // namespace fairway
