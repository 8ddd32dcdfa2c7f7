#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/change/noise.h"
#include "sim/analysis/experiment/runner.h"
#include "sim/analysis/measures/verdict.h"
#include "sim/analysis/tune/locks.h"

namespace fairway {

struct TuneOptions {
  Locks locks;
  std::size_t budget = 2000;  ///< Runs of the search. Those of the last check come on top.
  std::size_t batch = 8;      ///< Not the number of threads, so that the answer is the same on any machine.
  std::size_t checks = 20;
  std::string search = "guided";
  std::uint64_t seed = 1;
  Millis jitter = kDefaultJitter;
  Runner::Listener listener;
};

/// How today's cluster and the answer do on jittered workloads that the search never saw.
struct JitterCheck {
  std::size_t workloads = 0;
  std::size_t passes_before = 0;
  std::size_t passes_after = 0;
  std::vector<std::size_t> passes_by_target;  ///< Of the answer.
};

struct Tuning {
  bool passed = false;
  Assignments changes;  ///< The answer or, if nothing passed, what came closest.
  std::vector<Verdict> before;
  std::vector<Verdict> after;
  std::size_t runs = 0;
  std::size_t runs_to_pass = 0;  ///< The number of the first run that passed.
  JitterCheck check;
  /// Sets of targets that nothing tried met together.
  std::vector<std::vector<std::size_t>> conflicts;
  std::vector<Verdict> best;  ///< For each target, the closest of any run; only if nothing passed.
};

/// Searches for the smallest change of the config that meets the expectations. Throws `InputError`.
Tuning tune(const Scenario& scenario, const TuneOptions& options, Runner& runner, const Warn& warn);

/// The verdicts of a change that the scheduler accepts.
std::vector<Verdict> verdicts_of(const Scenario& scenario, const Assignments& change, const Warn& warn);
JitterCheck check_on_unseen_workloads(const Scenario& scenario, const Assignments& changes, const TuneOptions& options,
                                      Runner& runner);

}  // namespace fairway
