#pragma once

#include <string>

#include "scheduler/cluster/policy.h"
#include "scheduler/cluster/policy_description.h"

namespace fairway {

/// What holds for any `EventPolicy`.
PolicyDescription describe_event_policy(std::string name, PolicyFactory make);

}  // namespace fairway
