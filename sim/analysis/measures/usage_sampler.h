#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/engine/observer.h"

namespace fairway {

/// What an expectation's subject held once everything at its `at` had happened, and what the cluster had then.
struct UsageSample {
  Resources held;
  Resources total;
};

/// Takes a sample for each expectation that has an `at`.
class UsageSampler final : public Observer {
 public:
  /// The expectations must outlive the sampler.
  explicit UsageSampler(const std::vector<Expectation>& expectations);

  [[nodiscard]] bool has_work() const { return !due_.empty(); }
  /// One for each expectation, once the run has ended.
  [[nodiscard]] const std::vector<UsageSample>& samples() const { return samples_; }

  void run_started(const RunView& run) override { nodes_changed(run); }
  void nodes_changed(const RunView& run) override;
  void app_submitted(const RunView& run, AppId id) override;
  void container_started(const RunView& run, ContainerId id) override { hold(run.ledger(), id, 1); }
  void container_ended(const RunView& run, ContainerId id) override { hold(run.ledger(), id, -1); }
  void run_ended(const RunView& /*run*/) override { sample_before(kForever); }

 private:
  struct Due {
    Millis at;
    std::size_t expectation;
    const Resources* held;
  };

  void sample_before(Millis now);
  void hold(const Ledger& ledger, ContainerId id, std::int64_t sign);

  std::map<std::pair<SubjectKind, std::string_view>, Resources> held_;  ///< By each subject that is sampled.
  Resources total_;
  std::vector<Due> due_;  ///< The soonest last.
  std::vector<UsageSample> samples_;
  std::vector<std::vector<Resources*>> of_app_;  ///< By `AppId`: the sums that its containers count in.
};

}  // namespace fairway
