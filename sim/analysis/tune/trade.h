#pragma once

#include <array>
#include <vector>

#include "sim/analysis/tune/trial_cache.h"

namespace fairway {

/// A few of the configs run so far that no other beats on both targets, from the best for the first to the best for the
/// second.
std::vector<Point> find_compromises(const std::array<std::size_t, 2>& targets, const TrialCache& cache,
                                    const Space& space);

}  // namespace fairway
