#pragma once

#include <cstddef>
#include <vector>

#include "sim/analysis/fairness/share_gaps.h"
#include "sim/analysis/fairness/stranded_gpus.h"
#include "sim/engine/observer.h"

namespace fairway {

/// Follows a run under any policy. It measures every state until that has cost too much, and then samples.
class FairnessMeter final : public Observer {
 public:
  static constexpr std::size_t kExactEffort = 100'000'000;

  explicit FairnessMeter(const ResourceTypes& types, std::size_t exact_effort = kExactEffort)
      : stranded_{types}, exact_effort_{exact_effort} {}

  [[nodiscard]] const ShareGaps& gaps() const { return gaps_; }
  [[nodiscard]] const StrandedGpus& stranded() const { return stranded_; }
  [[nodiscard]] bool is_sampled() const { return effort_ > exact_effort_; }

  [[nodiscard]] SharesRead shares_read() const override { return SharesRead::kOfBusyQueues; }
  void run_started(const RunView& run) override;
  void nodes_changed(const RunView& run) override;
  void queues_changed(const RunView& run, std::span<const QueueId> queues) override;
  void app_submitted(const RunView& run, AppId app) override;
  void asks_changed(const RunView& run, AppId app) override;
  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;
  void run_ended(const RunView& run) override;

 private:
  struct KnownAsk {
    int count = 0;
    PartitionId partition = kNoId;
  };

  /// Before each change: books the time that the state before it has lasted.
  void catch_up(Millis now);
  void note_ask(const RunView& run, AppId app, StageIndex stage);

  ShareGaps gaps_;
  StrandedGpus stranded_;
  std::vector<std::vector<KnownAsk>> asks_;
  std::size_t exact_effort_;
  std::size_t effort_ = 0;
  Millis booked_until_ = 0;
  Millis next_sample_ = 0;
};

}  // namespace fairway
