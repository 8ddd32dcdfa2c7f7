#pragma once

#include <optional>

#include "sim/analysis/causes/inquest.h"
#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// One run of an inquest.
struct Trial {
  AppWaits waits;
  Metrics metrics;
};

Trial run_trial(const Scenario& scenario, std::uint32_t app, bool every_heartbeat, const Warn& warn);

/// The scenario with `setting` applied as `--set` would.
Scenario with_setting(Scenario scenario, const Setting& setting);

/// Whether the app is clearly better off: no longer refused or stuck, waiting less, or further on after the same wait.
bool is_better(const AppWaits& after, const AppWaits& before);

/// Fills in who loses between the two trials.
void name_payers(Fix& fix, const Workload& workload, std::uint32_t app, const Metrics& before, const Metrics& after);

/// The leaf, other than the app's, whose peak was furthest above its guarantee; empty if none was.
std::string largest_borrower(const Trial& trial);

}  // namespace fairway
