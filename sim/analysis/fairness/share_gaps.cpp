#include "sim/analysis/fairness/share_gaps.h"

#include <algorithm>

namespace fairway {

void ShareGaps::note_nodes(const Ledger& ledger) {
  partitions_ = ledger.partitions();
  total_ = to_fluid(ledger.total());
  demands_.resize(partitions_.size());
}

void ShareGaps::note_queues(const Ledger& ledger, std::span<const QueueId> changed) {
  queues_.resize(ledger.queues().size());
  for (const QueueId queue : changed) queues_[queue] = ledger.queues()[queue];
  held_.resize(queues_.size());
  sums_.resize(queues_.size());
}

void ShareGaps::note_asked(QueueId leaf, PartitionId partition, const Resources& each, std::int64_t count) {
  const auto demand = demands_[partition].try_emplace({leaf, types_in(each)}).first;
  demand->second += each * count;
  if (demand->second.is_zero()) demands_[partition].erase(demand);
}

void ShareGaps::note_held(QueueId leaf, PartitionId partition, const Resources& each, std::int64_t count) {
  note_asked(leaf, partition, each, count);
  for (QueueId queue = leaf; queue != kNoId; queue = queues_[queue].parent) held_[queue] += each * count;
}

void ShareGaps::measure(Millis span) {
  FairShares ideals;
  for (PartitionId partition = 0; partition < partitions_.size(); ++partition) {
    FairShares shares = fair_shares(queues_, partition, partitions_[partition].total, demands_[partition]);
    ideals.merge(shares);  // Leaves those behind that have a share of an earlier partition.
    for (const auto& [queue, share] : shares) {
      std::ranges::transform(ideals[queue], share, ideals[queue].begin(), std::plus{});
    }
  }
  const auto time = static_cast<double>(span);
  double sum = 0;
  double squares = 0;
  int contenders = 0;
  for (const auto& [queue, amounts] : ideals) {
    const double ideal = dominant_share(amounts, total_);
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
