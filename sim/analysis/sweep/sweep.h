#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "sim/analysis/experiment/workers.h"
#include "sim/analysis/sweep/grid.h"
#include "sim/analysis/sweep/results_file.h"

namespace fairway {

/// A mean over seeds, with its 95% interval by Student's t. With one run, or a time without end, all three are equal.
struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;

  static Estimate of(std::span<const double> values);
};

/// One config, over its seeds.
struct SweepRow {
  std::vector<std::string> values;  ///< One for each axis.
  std::vector<TrialRun> trials;
  std::string refusal;
  std::size_t passes = 0;           ///< Trials in which every expectation held.
  std::vector<Estimate> estimates;  ///< Beside `TrialRun::figures`.

  [[nodiscard]] std::string_view status() const {
    return !refusal.empty() ? "refused" : passes == trials.size() ? "passed" : "failed";
  }
};

struct Sweep {
  std::vector<Axis> axes;
  bool has_seeds = false;
  std::vector<SweepRow> rows;
};

/// Told first how many of the runs were found done, then of each one that ends.
using SweepProgress = std::function<void(std::size_t done, std::size_t all)>;

/// Runs what `results`, which may be null, does not hold yet. Throws `InputError`.
Sweep run_sweep(const Grid& grid, Shard shard, Workers& workers, ResultsFile* results, const SweepProgress& progress);

}  // namespace fairway
