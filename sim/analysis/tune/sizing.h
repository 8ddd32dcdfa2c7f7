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

  /// A smaller number that passes with other settings, if one was found and is not the answer itself.
  std::int64_t tuned_nodes = 0;
  Assignments tuned_settings;
};

/// The fewest nodes of `group` that meet the expectations under the config as it is. More nodes can make a target
/// worse, so after bisecting it spends the budget on the smaller counts. With `tunes`, the
/// answer may change the config too. Throws `InputError`.
Sizing find_size(const Scenario& scenario, const std::string& group, bool tunes, const TuneOptions& options,
                 Runner& runner, const Warn& warn);

}  // namespace fairway
