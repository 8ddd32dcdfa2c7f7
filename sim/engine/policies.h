#pragma once

#include <memory>
#include <string>

#include "scheduler/cluster/policy.h"

namespace fairway {

/// Throws `InputError` for a name that no policy has.
std::unique_ptr<Policy> make_policy(const std::string& name, const PolicySetup& setup);

}  // namespace fairway
