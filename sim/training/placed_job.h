#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/scenario/scenario.h"

namespace fairway {

struct PlacedTask {
  std::string node;
  Millis start = 0;
  int cpus = 1;
  std::vector<int> gpus;
  std::vector<int> denied_gpus;  ///< The other working GPUs of its node.
};

/// Where a run put the tasks of one app.
struct PlacedJob {
  std::vector<std::vector<PlacedTask>> stages;
  std::string shortfall;      ///< Why not every task was placed; empty if all were.
  bool ran_together = false;  ///< At some time every task held its container.
};

/// Runs the scenario, and returns the first placement of all the tasks of the app at `index`. A task that is lost
/// before then is replaced by its next container.
PlacedJob place_job(const Scenario& scenario, std::uint32_t index, const Warn& warn);

}  // namespace fairway
