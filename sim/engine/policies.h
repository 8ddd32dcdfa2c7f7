#pragma once

#include <memory>
#include <string>

#include "scheduler/cluster/policy.h"

namespace fairway {

/// Not while a run goes on. Throws `std::invalid_argument` if the name is taken.
void add_policy(const std::string& name, PolicyFactory factory);

/// Throws `InputError` for a name that no policy has.
std::unique_ptr<Policy> make_policy(const std::string& name, const PolicySetup& setup);

}  // namespace fairway
