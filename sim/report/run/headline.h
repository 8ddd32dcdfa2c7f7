#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/analysis/experiment/evaluation.h"

namespace fairway {

/// One line at the top of a summary.
struct Statement {
  std::string text;
  bool is_trouble = false;          ///< A page makes it a finding.
  std::vector<std::uint32_t> apps;  ///< By index: those whose causes a finding gives.
};

/// What was run, how it ended, and then preemption, deadlocks, waste and missed deadlines, where there are any.
std::vector<Statement> headline_of(const Scenario& scenario, const Evaluation& evaluation);

}  // namespace fairway
