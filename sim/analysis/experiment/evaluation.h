#pragma once

#include <cstddef>
#include <vector>

#include "sim/analysis/measures/metrics_collector.h"
#include "sim/analysis/measures/verdict.h"
#include "sim/engine/simulation.h"

namespace fairway {

/// A run, measured and judged.
struct Evaluation {
  RunResult result;
  Metrics metrics;
  std::vector<Verdict> verdicts;  ///< One for each of the scenario's expectations.

  [[nodiscard]] std::size_t failures() const;
};

/// Runs the scenario. Throws `InputError` for a config that cannot start, or an expectation that matches nothing.
/// A run that `RunOptions::should_stop` ends is neither measured nor judged. Any number of calls may go on at once.
Evaluation evaluate(const Scenario& scenario, RunOptions run = {}, MetricsOptions measuring = {});

}  // namespace fairway
