#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "sim/analysis/diff/run_figures.h"
#include "sim/analysis/experiment/shared_runs.h"

namespace fairway {

/// As `SharedRuns`, for the pairs of runs of a comparison.
struct SharedPairs {
  Sharing sharing;
  int jobs = 0;
  /// Runs the side before.
  std::function<std::vector<SubjectFigures>(std::size_t pair, SharedRun& run)> make;
  std::function<void(std::size_t pair, std::size_t side, const std::vector<SubjectFigures>& figures)> take;
};

/// Makes each of `count` pairs as one run, if the two sides differ only in limits.
void share_pairs(const Scenario& before, const Scenario& after, std::size_t count, const SharedPairs& pairs);

}  // namespace fairway
