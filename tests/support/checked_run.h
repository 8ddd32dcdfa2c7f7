#pragma once

#include <string_view>

#include "tests/support/run.h"

namespace fairway::testing {

/// Runs the scenario on both engines, and fails the current test unless their tables and warnings are the same and
/// every invariant holds. Returns the fast engine's run.
Run run_checked(std::string_view yaml);

}  // namespace fairway::testing
