#pragma once

// Runs that differ only in limits on users, masters or apps are the same until one of those limits decides something.
// So they are made as one, which goes on from a snapshot wherever they part.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "scheduler/cluster/shared_run.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

struct Sharing {
  /// Snapshots are copies of the process, which a caller allows only while it has no other thread at work.
  bool is_allowed = false;
  /// A snapshot costs about as much as a run of this many tasks.
  std::int64_t least_tasks = 10'000;
};

struct SharedRuns {
  Sharing sharing;
  int jobs = 0;
  /// Gives the run its `configs`, makes it as `RunOptions::shared`, and returns its result as one line. It is called
  /// in another process, so it can have no other effect.
  std::function<std::string(std::size_t index, SharedRun& run)> make;
  std::function<void(std::size_t index, std::size_t member, std::string_view result)> take;
  std::function<bool()> should_stop = [] { return false; };
};

/// Makes `count` shared runs, if that is worth it. Any config for which the caller took no result needs its own run.
void share_runs(const Workload& workload, std::size_t count, const SharedRuns& runs);

}  // namespace fairway
