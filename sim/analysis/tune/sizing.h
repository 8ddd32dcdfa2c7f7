#pragma once

#include <cstdint>
#include <string>

#include "sim/analysis/tune/tune.h"

namespace fairway {

struct Sizing {
  std::string group;
  std::int64_t today = 0;
  std::int64_t nodes = 0;  ///< The fewest that pass or, if none does, the count that came closest.
  std::int64_t most_tried = 0;
  /// Every smaller count was run and missed. Otherwise the budget ended first.
  bool is_proven = false;
  Tuning tuning;
};

/// The fewest nodes of `group` that meet the expectations under the config as it is. More nodes can make a target
/// worse, so after bisecting it spends the budget on the smaller counts. Throws `InputError`.
Sizing find_size(const Scenario& scenario, const std::string& group, const TuneOptions& options, Runner& runner,
                 const Warn& warn);

}  // namespace fairway
