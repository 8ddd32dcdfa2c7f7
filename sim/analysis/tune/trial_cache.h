#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "sim/analysis/experiment/interruption.h"
#include "sim/analysis/experiment/runner.h"
#include "sim/analysis/tune/protection.h"
#include "sim/analysis/tune/space.h"

namespace fairway {

/// Runs configs within a budget, and none twice on one workload. A trial's figures and misses go on, after the
/// expectations, with the harm to each protected queue.
///
/// A trial counts against the budget when it is first asked for, however little of it is then run. So the search goes
/// the same way with whole runs as without.
class TrialCache {
 public:
  /// `kVerdict` tells only whether a point passes on all the workloads together. Its trials end at their first miss,
  /// and those after a failure are put off. Until they are asked for again, both kinds read as failed.
  enum class Need : std::uint8_t { kFigures, kVerdict };

  /// `workloads` are what a config may be run on; the first is the scenario's own.
  TrialCache(const Space& space, const Protection& protection, Runner& runner, std::vector<Assignments> workloads,
             Runner::Listener listener, bool takes_shortcuts)
      : space_{space},
        protection_{protection},
        runner_{runner},
        workloads_{std::move(workloads)},
        listener_{std::move(listener)},
        takes_shortcuts_{takes_shortcuts},
        trials_(workloads_.size()) {}

  [[nodiscard]] std::size_t spent() const { return spent_; }
  /// The number of the first run that met every target; 0 if none has.
  [[nodiscard]] std::size_t first_pass() const { return first_pass_; }
  /// Lets `spent` grow to this.
  void allow(std::size_t runs) { limit_ = runs; }
  [[nodiscard]] bool is_exhausted() const { return spent_ >= limit_ || (spent_ > 0 && is_interrupted()); }

  /// Runs each point on each of `workloads`, in order, as far as the budget goes.
  void run(const std::vector<Point>& points, const std::vector<std::size_t>& workloads, Need need = Need::kFigures);
  /// Of the first so many workloads, those on which the point has been tried and passes.
  std::vector<std::size_t> workloads_passed(const Point& point, std::size_t workloads);
  /// Null if it has not been asked for.
  [[nodiscard]] const TrialRun* find(const Point& point, std::size_t workload = 0) const;
  /// On the scenario's own workload.
  [[nodiscard]] const std::map<Point, TrialRun>& trials() const { return trials_.front(); }

 private:
  using Key = std::pair<Point, std::size_t>;  ///< With its workload.

  void charge(const Point& point, std::size_t workload);
  void find_verdicts(const std::vector<Point>& points, const std::vector<std::size_t>& workloads);
  void make(const std::vector<Key>& keys, Need need);
  void make_baselines(const std::vector<Key>& keys);
  void store(const Key& key, TrialRun trial);

  const Space& space_;
  const Protection& protection_;
  Runner& runner_;
  std::map<std::size_t, TrialRun> today_;  ///< By workload.
  std::vector<Assignments> workloads_;
  Runner::Listener listener_;
  bool takes_shortcuts_;
  std::vector<std::map<Point, TrialRun>> trials_;
  std::map<Key, std::size_t> put_off_;  ///< With the number of the run.
  std::size_t spent_ = 0;
  std::size_t first_pass_ = 0;
  std::size_t limit_ = 0;
};

}  // namespace fairway
