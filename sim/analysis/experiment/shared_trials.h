#pragma once

// Trials that differ only in limits on users, masters or apps are the same run until one of those limits decides
// something. So they are made as one, which goes on from a snapshot wherever they part.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "scheduler/cluster/shared_run.h"
#include "sim/scenario/change/scenario_change.h"

namespace fairway {

struct Sharing {
  /// Snapshots are copies of the process, which a caller allows only while it has no other thread at work.
  bool is_allowed = false;
  /// A snapshot costs about as much as a run of this many tasks.
  std::int64_t least_tasks = 10'000;
};

struct SharedTrials {
  Sharing sharing;
  int jobs = 0;
  /// Makes the trial of a change with `RunOptions::shared`, and gives its result as one line. It is called in another
  /// process, so it can have no other effect.
  std::function<std::string(const Assignments& change, SharedRun& shared)> make;
  /// Takes the result of the change at that place.
  std::function<void(std::size_t place, std::string_view result)> take;
  std::function<bool()> should_stop = [] { return false; };
};

/// Makes those of the trials that can share a run. The caller makes each of the others, for which it took no result.
void share_trials(const Scenario& base, std::span<const Assignments> changes, const SharedTrials& trials);

}  // namespace fairway
