#pragma once

#include <string>
#include <vector>

#include "scheduler/config/releases/differences.h"
#include "sim/scenario/scenario.h"

namespace fairway {

// What a comparison of figures does not show.

/// Why a cluster that runs `before` would refuse to refresh to `after`. Empty if it would not.
std::string refresh_refusal(const Scenario& before, const Scenario& after);

/// The differences between the two releases that change what happens on either side, each found by a rerun.
std::vector<DifferenceInfo> differences_that_matter(const Scenario& before, const Scenario& after, int jobs);

}  // namespace fairway
