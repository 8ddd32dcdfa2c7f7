#pragma once

#include <cstddef>
#include <iosfwd>
#include <vector>

#include "sim/engine/observer.h"
#include "sim/report/html/timeline_series.h"
#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// Records over time what each queue, with all below it, holds, lacks, is guaranteed and may have.
class QueueTimeline final : public Observer {
 public:
  enum Quantity : std::size_t { kUsed, kPending, kGuaranteed, kMaximum, kQuantities };

  /// There are fewer steps where the queues times the steps would be more than `most_points`.
  QueueTimeline(std::size_t most_steps, std::size_t most_points) : most_steps_{most_steps}, most_points_{most_points} {}

  [[nodiscard]] SharesRead shares_read() const override { return SharesRead::kOfAllQueues; }
  void run_started(const RunView& run) override;
  void queues_changed(const RunView& run, std::span<const QueueId> queues) override;
  void asks_changed(const RunView& run, AppId id) override;
  void app_ended(const RunView& run, AppId id) override { set_pending(run.ledger(), id, {}); }
  void container_started(const RunView& run, ContainerId id) override;
  void container_ended(const RunView& run, ContainerId id) override;

  /// Once, after the run.
  void finish(Millis end) { series_.finish(end); }
  [[nodiscard]] const SeriesSet& series() const { return series_; }
  /// In MiB, vcores, GPUs or the type's own units.
  [[nodiscard]] double mean(QueueId queue, std::size_t type, Quantity quantity, std::size_t step) const;

 private:
  [[nodiscard]] std::size_t index_of(QueueId queue, std::size_t type, Quantity quantity) const {
    return (queue * types_.size() + type) * kQuantities + quantity;
  }
  void add(const Ledger& ledger, QueueId queue, Quantity quantity, const Resources& amount);
  void set_pending(const Ledger& ledger, AppId id, const Resources& pending);

  std::size_t most_steps_;
  std::size_t most_points_;
  ResourceTypes types_;
  SeriesSet series_;
  std::vector<Resources> pending_;  ///< By `AppId`.
};

/// A row for each step, queue and resource.
void write_timeline_table(std::ostream& out, const QueueTimeline& timeline, const Metrics& metrics);

}  // namespace fairway
