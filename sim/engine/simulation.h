#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "sim/engine/observer.h"
#include "sim/scenario/scenario.h"

namespace fairway {

struct RunOptions {
  bool every_heartbeat = false;
  std::vector<Observer*> observers;
  Warn warn = [](const Diagnostic&) {};
  /// Asked after each step, if it is given: whether the rest of the run is of no interest.
  std::function<bool()> should_stop;
  /// Further configs that the run may stand for. It stands for none if the scenario has a refresh.
  SharedRun* shared = nullptr;
};

enum class Ending {
  kAllAppsEnded,
  kReachedUntil,
  kStuck,    ///< Apps remain, and nothing can change any more.
  kStopped,  ///< By `RunOptions::should_stop`.
};

struct RunResult {
  Ending ending = Ending::kAllAppsEnded;
  Millis end = 0;  ///< `until` if it was reached, else the time of the last change.
  std::int64_t allocations = 0;
  std::int64_t events = 0;  ///< Scenario events, submissions, and starts and ends of containers.
  PolicyCounters counters;
  /// The last change, if apps still ask and nothing can change any more; also of a run that reached `until`.
  Millis stuck_since = kForever;
  bool is_thrashing = false;  ///< It was ended as stuck because preemption recurs and no work gets done.
};

/// Runs the scenario to its end. Throws `InputError` for a config that the policy cannot start with.
/// Runs share nothing but the scenario, so any number may go on at once.
RunResult simulate(const Scenario& scenario, const RunOptions& options);

/// The queues as the policy sees them once the nodes of time 0 have joined, and the partitions that they refer to.
struct StartingQueues {
  std::vector<Partition> partitions;
  std::vector<QueueSummary> queues;
};
StartingQueues starting_queues(const Scenario& scenario, const Warn& warn);

}  // namespace fairway
