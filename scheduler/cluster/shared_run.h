#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "scheduler/config/properties/properties.h"

namespace fairway {

/// Lets one run stand for several configs, for as long as each of them would make the same decisions. Such a run
/// explains no wait, and the limits in its ledger's queues are those of the first config.
struct SharedRun {
  /// Places in `configs`.
  using Members = std::vector<std::size_t>;

  /// The first is the one that the policy is made from.
  std::vector<Properties> configs;
  /// Those that the run stands for. A policy adds the ones that it can follow.
  Members members{0};
  /// Called where the members would decide differently, with the number of containers started so far. It returns the
  /// side to go on with, and may do so again with another side, in a copy of the whole run.
  std::function<Members(std::vector<Members> sides, std::int64_t containers)> branch;
};

}  // namespace fairway
