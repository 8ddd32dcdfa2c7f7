#pragma once

#include "sim/analysis/experiment/evaluation.h"

namespace fairway {

/// Sets `main_cause` in each failed verdict that waiting or a refusal could account for. That takes a second run, so
/// a scenario that passes pays nothing.
void name_causes_of_failures(const Scenario& scenario, Evaluation& evaluation);

}  // namespace fairway
