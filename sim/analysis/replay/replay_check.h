#pragma once

#include <string>
#include <vector>

#include "sim/scenario/scenario.h"

namespace fairway {

/// How near a replay under the recorded config comes to the record.
struct ReplayCheck {
  bool is_far_off = false;
  double error = 0;  ///< Of the mean time from submission to end, as a fraction.
  std::string verdict;
  std::vector<std::string> reasons;  ///< For what went wrong, as far as the replay shows it.
  double use = 0;                    ///< Of the cluster's busiest resource.
};

/// Throws `InputError`.
ReplayCheck check_replay(const Scenario& scenario);

}  // namespace fairway
