#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scheduler/cluster/ledger.h"
#include "scheduler/hdrf/fair_shares.h"

namespace fairway {

/// Shares are dominant shares of the cluster, from 0 to 1.
struct QueueFairness {
  std::string path;
  double mean_ideal = 0;  ///< Over the whole run, like `mean_held`.
  double mean_held = 0;
  Millis below = 0;     ///< The time for which it held less than 99 % of its ideal.
  double mean_gap = 0;  ///< During that time.
  double worst_gap = 0;
};

/// Compares what queues hold with the fluid ideal.
class ShareGaps {
 public:
  void note_nodes(const Ledger& ledger);
  void note_queues(const Ledger& ledger, std::span<const QueueId> changed);
  void note_asked(QueueId leaf, PartitionId partition, const Resources& each, std::int64_t count);
  void note_held(QueueId leaf, PartitionId partition, const Resources& each, std::int64_t count);
  /// Books `span` to the present state.
  void measure(Millis span);
  /// Roughly the most steps that `measure` takes.
  [[nodiscard]] std::size_t effort() const { return queues_.size() * queues_.size(); }

  /// The queues that ever had demand, parents first.
  [[nodiscard]] std::vector<QueueFairness> queues() const;
  /// Of the leaves' shares over their ideals, averaged over the time in which at least two were due something.
  [[nodiscard]] std::optional<double> jain_index() const;

 private:
  std::vector<QueueSummary> queues_;
  std::vector<Partition> partitions_;
  FluidAmounts total_{};
  std::vector<LeafDemands> demands_;  ///< By partition.
  std::vector<Resources> held_;
  std::vector<QueueFairness> sums_;  ///< Their means are still integrals.
  Millis measured_ = 0;
  Millis contested_ = 0;
  double jain_sum_ = 0;
};

}  // namespace fairway
