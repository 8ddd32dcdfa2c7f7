#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "sim/analysis/experiment/shared_runs.h"
#include "sim/scenario/change/scenario_change.h"

namespace fairway {

/// As `SharedRuns`, for changes to one scenario.
struct SharedTrials {
  Sharing sharing;
  int jobs = 0;
  std::function<std::string(const Assignments& change, SharedRun& shared)> make;
  std::function<void(std::size_t place, std::string_view result)> take;
  std::function<bool()> should_stop = [] { return false; };
};

/// Makes those of the trials that can share a run. The caller makes each of the others, for which it took no result.
void share_trials(const Scenario& base, std::span<const Assignments> changes, const SharedTrials& trials);

}  // namespace fairway
