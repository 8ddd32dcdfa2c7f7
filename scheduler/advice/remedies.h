#pragma once

#include <vector>

#include "scheduler/cluster/policy_description.h"
#include "scheduler/cluster/remedy.h"

namespace fairway {

/// The policy's own remedies, and other placements where those choose the app's nodes. Each setting changes something,
/// is read by the policy and works in the release.
std::vector<Remedy> remedies_of(const PolicyDescription& policy, const BlockedApp& blocked);

}  // namespace fairway
