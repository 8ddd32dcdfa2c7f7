#pragma once

#include <memory>

#include "scheduler/cluster/policy.h"
#include "scheduler/cluster/policy_description.h"

namespace fairway {

/// Weighted hierarchical dominant-resource fairness over the queue tree, and DRF among the apps of a leaf.
std::unique_ptr<Policy> make_hdrf_policy(const PolicySetup& setup);
PolicyDescription describe_hdrf_policy();

}  // namespace fairway
