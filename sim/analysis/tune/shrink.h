#pragma once

#include <cstddef>
#include <vector>

#include "sim/analysis/tune/trial_cache.h"

namespace fairway {

/// Takes `point` back towards today's config for as long as it passes on all of `workloads`: first whole settings,
/// then by halves, then by steps. Unless the budget ends first, no one setting of the result can go a step back.
Point shrink(Point point, const std::vector<std::size_t>& workloads, const Space& space, TrialCache& cache);

/// The same for a config that misses targets on the first workload, for as long as it misses none by more.
Point shrink_closest(Point point, const Space& space, TrialCache& cache);

}  // namespace fairway
