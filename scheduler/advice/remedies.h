#pragma once

#include <vector>

#include "scheduler/cluster/policy_description.h"
#include "scheduler/cluster/remedy.h"

namespace fairway {

/// The entries of the setting that change something and that the policy reads.
Setting heeded_changes(const PolicyDescription& policy, const ConfigView& config, const Setting& setting);

/// The policy's own remedies, and other placements where those choose the app's nodes. Each setting changes something,
/// is read by the policy and works in the release.
std::vector<Remedy> remedies_of(const PolicyDescription& policy, const BlockedApp& blocked);

}  // namespace fairway
