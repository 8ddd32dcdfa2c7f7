#pragma once

#include <iosfwd>
#include <vector>

#include "sim/report/run/scenario_outcome.h"

namespace fairway {

/// JUnit XML: a suite for each scenario, and a case for each expectation. A scenario with none has the one case "runs".
void write_junit(std::ostream& out, const std::vector<ScenarioOutcome>& outcomes);

}  // namespace fairway
