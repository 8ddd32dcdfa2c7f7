#include "sim/analysis/fairness/share_gaps.h"

#include <algorithm>

namespace fairway {

void ShareGaps::note_cluster(const Ledger& ledger) {
  queues_ = ledger.queues();
  partitions_ = ledger.partitions();
  total_ = to_fluid(ledger.total());
  demands_.resize(partitions_.size());
  held_.resize(queues_.size());
  sums_.resize(queues_.size());
}

void ShareGaps::note_asked(QueueId leaf, PartitionId partition, const Resources& each, std::int64_t count) {
  demands_[partition][{leaf, types_in(each)}] += each * count;
}

void ShareGaps::note_held(QueueId leaf, PartitionId partition, const Resources& each, std::int64_t count) {
  note_asked(leaf, partition, each, count);
  for (QueueId queue = leaf; queue != kNoId; queue = queues_[queue].parent) held_[queue] += each * count;
}

void ShareGaps::measure(Millis span) {
  std::vector<FluidAmounts> ideals(queues_.size());
  for (PartitionId partition = 0; partition < partitions_.size(); ++partition) {
    const auto shares = fair_shares(queues_, partition, partitions_[partition].total, demands_[partition]);
    for (QueueId queue = 0; queue < queues_.size(); ++queue) {
      std::ranges::transform(ideals[queue], shares[queue], ideals[queue].begin(), std::plus{});
    }
  }
  const auto time = static_cast<double>(span);
  double sum = 0;
  double squares = 0;
  int contenders = 0;
  for (QueueId queue = 0; queue < queues_.size(); ++queue) {
    const double ideal = dominant_share(ideals[queue], total_);
    const double held = dominant_share(to_fluid(held_[queue]), total_);
    QueueFairness& sums = sums_[queue];
    sums.mean_ideal += ideal * time;
    sums.mean_held += held * time;
    if (held < 0.99 * ideal) {
      sums.below += span;
      sums.mean_gap += (ideal - held) * time;
      sums.worst_gap = std::max(sums.worst_gap, ideal - held);
    }
    // A queue with no capacity is due next to nothing, and its ratio would drown the others.
    if (!queues_[queue].is_leaf || ideal < 1e-7) continue;
    sum += held / ideal;
    squares += held / ideal * held / ideal;
    ++contenders;
  }
  measured_ += span;
  if (contenders < 2) return;
  contested_ += span;
  jain_sum_ += time * (squares == 0 ? 1 : sum * sum / (contenders * squares));
}

std::vector<QueueFairness> ShareGaps::queues() const {
  std::vector<QueueFairness> rows;
  for (QueueId queue = 0; queue < queues_.size(); ++queue) {
    if (sums_[queue].mean_ideal == 0 && sums_[queue].mean_held == 0) continue;
    QueueFairness& row = rows.emplace_back(sums_[queue]);
    row.path = queues_[queue].path;
    row.mean_ideal /= static_cast<double>(measured_);
    row.mean_held /= static_cast<double>(measured_);
    row.mean_gap /= static_cast<double>(std::max<Millis>(1, row.below));
  }
  std::ranges::stable_sort(rows, {}, &QueueFairness::path);
  return rows;
}

std::optional<double> ShareGaps::jain_index() const {
  return contested_ == 0 ? std::nullopt : std::optional{jain_sum_ / static_cast<double>(contested_)};
}

}  // namespace fairway
