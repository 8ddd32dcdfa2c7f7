#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "scheduler/config/settings/keys.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// How one run differs from its scenario. A key is one of those below, or a Hadoop property.
using Variation = std::map<std::string, std::string>;

inline constexpr const char* kPolicyKey = "policy";
inline constexpr const char* kPlacementKey = "placement";
inline constexpr const char* kLoadKey = "load";      ///< A factor on the rate at which apps arrive.
inline constexpr const char* kSeedKey = "seed";      ///< Of the jitter.
inline constexpr const char* kJitterKey = "jitter";  ///< The most that a seed delays an app.
/// Followed by a group's name, for the number of its nodes.
inline constexpr std::string_view kNodesPrefix = "nodes.";

inline constexpr std::int64_t kMostVariedNodes = 1'000'000;

/// The values must be valid for their keys. The copy shares the workload.
Scenario varied(const Scenario& base, const Variation& variation);

/// The group's nodes at time 0. Throws `InputError`, blaming `flag`, if there are none.
std::int64_t nodes_in_group(const Scenario& scenario, const std::string& group, const std::string& flag);

}  // namespace fairway
