#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/analysis/experiment/runner.h"
#include "sim/analysis/measures/verdict.h"
#include "sim/analysis/tune/locks.h"
#include "sim/analysis/tune/protection.h"
#include "sim/scenario/change/noise.h"

namespace fairway {

struct TuneOptions {
  Locks locks;
  std::vector<std::string> allowed;  ///< Rules for `Protection`.
  std::size_t budget = 2000;         ///< Runs of the search. Those of the checks come on top.
  std::size_t batch = 8;             ///< Not the number of threads, so that the answer is the same on any machine.
  std::size_t checks = 20;
  double hold = 0.9;  ///< The part of the checks that an answer must pass.
  std::string search = "guided";
  std::uint64_t seed = 1;
  Millis jitter = kDefaultJitter;
  Noise noise = Noise::kJitter;
  Assignments cluster;  ///< A change that today's config and every other are both run under.
  Runner::Listener listener;
  bool makes_full_reruns = false;  ///< Even where less would tell. The answer is the same.
};

/// How today's cluster and the answer do on workloads that the search never saw.
struct UnseenCheck {
  std::size_t workloads = 0;
  std::size_t passes_before = 0;
  std::size_t passes_after = 0;
  std::size_t harmful = 0;                    ///< On which the answer costs a queue more than is allowed.
  std::vector<std::size_t> passes_by_target;  ///< Of the answer.

  [[nodiscard]] bool holds(double part) const {
    return static_cast<double>(passes_after) + 1e-9 >= part * static_cast<double>(workloads);
  }
};

struct QueueHarm {
  std::string queue;
  Harm harm;
};

/// One of several configs from meeting one of two conflicting targets to meeting the other.
struct Compromise {
  Assignments changes;
  std::array<double, 2> figures{};  ///< What each target got. Of a protected queue, `Harm::size`.
  std::array<bool, 2> is_met{};
  std::vector<QueueHarm> payers;
};

struct Tuning {
  bool passed = false;
  bool meets_targets = false;  ///< On the scenario's own workload, and without harm.
  Assignments changes;         ///< The answer or, if nothing passed, what came closest.
  std::vector<Verdict> before;
  std::vector<Verdict> after;
  std::vector<QueueHarm> payers;
  std::size_t runs = 0;
  std::size_t runs_to_pass = 0;  ///< The number of the first run that passed.
  UnseenCheck check;

  /// Sets of targets that nothing tried met together. The protected queues are numbered after the expectations.
  std::vector<std::vector<std::size_t>> conflicts;
  std::vector<std::string> protected_queues;
  std::vector<Verdict> best;            ///< For each target, the closest of any run; only if nothing passed.
  std::array<std::size_t, 2> traded{};  ///< The targets of `trade`.
  std::vector<Compromise> trade;
};

/// Searches for the smallest harmless change of the config that meets the expectations. Throws `InputError`.
Tuning tune(const Scenario& given, const TuneOptions& options, Runner& runner, const Warn& warn);

/// The verdicts of a change that the scheduler accepts.
std::vector<Verdict> verdicts_of(const Scenario& scenario, const Assignments& change, const Warn& warn);

/// Each `round` has other workloads. `protection` may be null.
UnseenCheck check_on_unseen_workloads(const Scenario& scenario, const Assignments& changes, const TuneOptions& options,
                                      const Protection* protection, std::size_t round, Runner& runner);

}  // namespace fairway
