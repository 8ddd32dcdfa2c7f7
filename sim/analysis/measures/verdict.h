#pragma once

#include "sim/analysis/measures/usage_sampler.h"
#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// How one expectation came out.
struct Verdict {
  Expectation expectation;
  double got = 0;  ///< In the measure's unit.
  /// 0 for a pass. Else the distance to the nearest bound over the larger of the two, so at most 1, which a wait
  /// without end gets. Misses in different units can be added.
  double miss = 0;
  /// The subject's apps, by `AppOutcome`.
  decltype(GroupMetrics::outcomes) outcomes{};
  /// Of a failure, once `name_causes_of_failures` has looked.
  std::optional<Cause> main_cause;

  [[nodiscard]] bool passed() const { return miss == 0; }
};

/// One for each of the scenario's expectations. `samples`, beside them, serve those that have an `at`.
/// Throws `InputError` for one that matches nothing.
std::vector<Verdict> judge(const Scenario& scenario, const Metrics& metrics, const std::vector<UsageSample>& samples);

/// What an expectation without `at` would get. Throws `InputError` if it matches nothing.
double measured(const Expectation& expectation, const Workload& workload, const Metrics& metrics);
/// True when `judge` needs `MetricsOptions::use_by_user_and_app` for it.
bool needs_use_by_user_and_app(const Expectation& expectation);

}  // namespace fairway
