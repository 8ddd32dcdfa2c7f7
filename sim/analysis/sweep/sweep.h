#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "sim/analysis/experiment/parallel.h"
#include "sim/analysis/experiment/runner.h"
#include "sim/analysis/sweep/grid.h"
#include "sim/analysis/sweep/results_file.h"

namespace fairway {

/// A mean over seeds, with its 95% interval by Student's t. With one run, or a time without end, all three are equal.
struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;

  static Estimate of(std::span<const double> values);
  /// From redrawn workloads. The interval is where the figure of another such period falls 19 times in 20.
  static Estimate of_next_period(std::span<const double> values, double scale);
};

/// One config, over its seeds.
struct SweepRow {
  std::vector<std::string> values;  ///< One for each axis.
  std::vector<TrialRun> trials;
  std::string refusal;
  std::size_t passes = 0;           ///< Trials in which every expectation held.
  std::vector<Estimate> estimates;  ///< Beside `TrialRun::figures`.

  /// False also where no run had a value, as of the waits in a queue without apps.
  [[nodiscard]] bool has_figure(std::size_t index) const {
    return refusal.empty() && !std::isnan(estimates[index].mean);
  }
  [[nodiscard]] std::string_view status() const {
    return !refusal.empty() ? "refused" : passes == trials.size() ? "passed" : "failed";
  }
};

struct Sweep {
  std::vector<Axis> axes;
  bool has_seeds = false;
  Noise noise = Noise::kJitter;
  std::vector<SweepRow> rows;
};

/// Runs what `results`, which may be null, does not hold yet. `progress` first hears how many it held.
/// Throws `InputError`.
Sweep run_sweep(const Grid& grid, Shard shard, Runner& runner, ResultsFile* results, const Progress& progress);

}  // namespace fairway
