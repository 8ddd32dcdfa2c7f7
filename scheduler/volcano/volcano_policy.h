#pragma once

#include <memory>

#include "scheduler/cluster/policy.h"
#include "scheduler/cluster/policy_description.h"

namespace fairway {

/// Volcano 1.14, the batch scheduler of Kubernetes, decision for decision.
std::unique_ptr<Policy> make_volcano_policy(const PolicySetup& setup);
PolicyDescription describe_volcano_policy();

}  // namespace fairway
