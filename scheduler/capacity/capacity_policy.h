#pragma once

#include <cstddef>
#include <memory>

#include "scheduler/cluster/policy.h"
#include "scheduler/cluster/policy_description.h"

namespace fairway {

/// The policy that decides as Hadoop's CapacityScheduler does.
std::unique_ptr<Policy> make_capacity_policy(const PolicySetup& setup);
/// One of its two copies: see state/amounts.h.
template <std::size_t kTypes>
std::unique_ptr<Policy> make_capacity_policy_for(const PolicySetup& setup);
template <>
std::unique_ptr<Policy> make_capacity_policy_for<kUsualResourceTypes>(const PolicySetup& setup);
template <>
std::unique_ptr<Policy> make_capacity_policy_for<kMaxResourceTypes>(const PolicySetup& setup);

PolicyDescription describe_capacity_policy();

}  // namespace fairway
