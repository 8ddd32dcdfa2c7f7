#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/report/run/verdict_text.h"

namespace fairway {

/// What a gate keeps of one scenario.
struct ScenarioOutcome {
  struct Check {
    VerdictText text;
    bool passed;
    int line;
  };

  std::string file;
  std::optional<std::string> error;  ///< Why it could not be run.
  bool is_stuck = false;
  std::vector<Check> checks;

  static ScenarioOutcome of(const Scenario& scenario, const Evaluation& evaluation);
  [[nodiscard]] std::size_t failures() const;
};

/// A line for each scenario and for each failure, and a closing count.
void print_outcomes(std::ostream& out, const std::vector<ScenarioOutcome>& outcomes);

}  // namespace fairway
