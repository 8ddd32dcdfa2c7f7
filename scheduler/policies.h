#pragma once

// The list of policies. Nothing else outside a policy's folder knows its name.

#include <string>
#include <vector>

#include "scheduler/cluster/policy_description.h"

namespace fairway {

/// Not while a run goes on. Throws `std::invalid_argument` if the name is taken.
void add_policy(PolicyDescription description);

/// Throws `InputError`, blaming `origin`, for a name that no policy has.
const PolicyDescription& policy_named(const std::string& name, const Origin& origin = {"scheduler.policy"});

/// That of a scenario that names none.
const PolicyDescription& default_policy();

/// The first policy in the list that has the trait, such as `&PolicyDescription::has_fractions`.
const PolicyDescription& first_policy_with(bool PolicyDescription::*trait);

std::vector<std::string> policy_names();

}  // namespace fairway
