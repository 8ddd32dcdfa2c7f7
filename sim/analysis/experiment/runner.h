#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/analysis/experiment/ranks.h"
#include "sim/analysis/experiment/shared_trials.h"
#include "sim/analysis/experiment/trial.h"

namespace fairway {

/// The threads, and the other ranks, that run trials. Rank 0 leads: it alone decides, prints and writes. The others
/// read the same scenario and run what they are sent, so who runs a trial cannot change a result.
class Runner {
 public:
  /// `ranks` may be null. `jobs` limits the threads of this process; 0 is one for each core.
  /// Trials share runs only where there are no other ranks.
  Runner(std::unique_ptr<Ranks> ranks, int jobs, Sharing sharing = {})
      : ranks_{std::move(ranks)}, jobs_{jobs}, sharing_{sharing} {}
  /// The leader dismisses the others.
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  [[nodiscard]] bool is_leader() const { return !ranks_ || ranks_->own() == 0; }

  /// The whole life of a rank that does not lead. A failure to load goes to the leader, which reports it.
  void serve(const std::function<Scenario()>& load, std::string_view program_version);

  /// Comes before `run`. Throws `InputError` if another rank could not read the scenario, or read another.
  void lead(const Scenario& scenario, std::string_view program_version);
  /// All that a trial depends on besides its change, as "VERSION/FINGERPRINT". It reads the whole workload.
  [[nodiscard]] std::string inputs() const;

  /// How many trials go on at once.
  [[nodiscard]] std::size_t width() const;

  /// Called as each trial ends, in no fixed order, and by one thread at a time.
  using Listener = std::function<void(const TrialRun&)>;
  /// The trials, in the order of the changes. A change that is there twice is run once.
  /// Throws `InputError` for a fault of the scenario.
  std::vector<TrialRun> run(const std::vector<Assignments>& changes, const Listener& listener = {});

 private:
  class Batch;

  /// Returns the first complaint of any rank, or "".
  std::string take_greetings();
  std::vector<TrialRun> run_distinct(const std::vector<Assignments>& changes, const Listener& listener);
  void share_runs(const std::vector<Assignments>& changes, Batch& batch) const;
  void dispatch(Batch& batch);
  void answer_orders(const Scenario& scenario);

  std::unique_ptr<Ranks> ranks_;
  int jobs_;
  Sharing sharing_;
  const Scenario* scenario_ = nullptr;
  std::string_view program_version_;
  bool was_greeted_ = false;
  std::vector<int> idle_;  ///< A rank for each thread of it that has nothing to do.
};

}  // namespace fairway
