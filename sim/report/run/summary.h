#pragma once

#include <iosfwd>

#include "sim/analysis/experiment/evaluation.h"

namespace fairway {

/// What happened, for a terminal: how the run ended, each queue, and the apps that did not finish.
void print_summary(std::ostream& out, const Scenario& scenario, const Evaluation& evaluation);

/// Each expectation with what was wanted and what came, and how many held.
void print_verdicts(std::ostream& out, const Evaluation& evaluation);

}  // namespace fairway
