#pragma once

#include <memory>

#include "scheduler/cluster/policy.h"
#include "scheduler/cluster/policy_description.h"

namespace fairway {

/// The policy that decides as Hadoop's CapacityScheduler does.
std::unique_ptr<Policy> make_capacity_policy(const PolicySetup& setup);
PolicyDescription describe_capacity_policy();

}  // namespace fairway
