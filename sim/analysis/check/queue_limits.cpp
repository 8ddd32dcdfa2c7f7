#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/analysis/check/rules.h"

namespace fairway {
namespace {

Extent extent_of(const Resources& amount, const Resources& total) {
  return {amount, static_cast<double>(amount.memory_mib()) / static_cast<double>(total.memory_mib())};
}

/// With no rivals, only the user limit factor and the queue's maximum hold a user back.
Resources lone_user_limit(const SchedulerConfig& scheduler, const QueueConfig& queue, const QueueSummary::Share& share,
                          const Resources& total) {
  if (queue.user_limit_factor == -1 || share.guaranteed.is_zero()) return share.maximum;
  const Calculator& calculator = scheduler.calculator;
  const Resources base = calculator.max(total, share.guaranteed, scheduler.minimum_allocation);
  const Resources limit = Calculator::multiply(base, queue.user_limit_factor);
  return each_min(calculator.round_up(limit, scheduler.minimum_allocation), share.maximum);
}

LeafLimits leaf_limits(const SchedulerConfig& scheduler, const QueueConfig& queue, const QueueSummary& summary,
                       std::size_t partition, const Resources& total, const Resources& master_size) {
  const Calculator& calculator = scheduler.calculator;
  const QueueSummary::Share& share = summary.shares[partition];
  const float factor = queue.user_limit_factor == -1 ? 1 : queue.user_limit_factor;
  const Resources masters_of_user =
      calculator.min(total,
                     calculator.scale_up(share.guaranteed, queue.shares[partition].max_master_fraction * factor,
                                         scheduler.minimum_allocation),
                     share.master_limit);
  // A leaf's first master starts whatever the limits.
  const auto count = [&](const Resources& limit) {
    return std::max<std::int64_t>(calculator.count_fitting(each_min(limit, share.maximum), master_size), 1);
  };
  return {.one_user = extent_of(lone_user_limit(scheduler, queue, share, total), total),
          .masters = extent_of(each_min(share.master_limit, share.maximum), total),
          .master_count = count(share.master_limit),
          .master_count_per_user = std::min(count(masters_of_user), count(share.master_limit)),
          .max_apps = summary.max_apps,
          .max_apps_per_user = summary.max_apps_per_user};
}

std::vector<const QueueSummary*> depth_first(const std::vector<QueueSummary>& queues) {
  std::map<QueueId, std::vector<QueueId>> children;
  for (std::size_t index = queues.size(); index-- > 0;) {
    if (queues[index].live) children[queues[index].parent].push_back(static_cast<QueueId>(index));
  }
  std::vector<const QueueSummary*> order;
  for (std::vector<QueueId> pending = children[kNoId]; !pending.empty();) {
    const QueueId next = pending.back();
    pending.pop_back();
    order.push_back(&queues[next]);
    pending.insert(pending.end(), children[next].begin(), children[next].end());
  }
  return order;
}

void forget_size(Extent& extent, const Extent& doubled) {
  const std::int64_t memory = extent.amount.value_or(Resources{}).memory_mib();
  const bool is_fixed = memory > 0 && memory == doubled.amount.value_or(Resources{}).memory_mib();
  if (is_fixed) {
    extent.fraction.reset();
  } else {
    extent.amount.reset();
  }
}

void forget_size(LeafLimits& leaf, const LeafLimits& doubled) {
  forget_size(leaf.one_user, doubled.one_user);
  forget_size(leaf.masters, doubled.masters);
  if (!leaf.masters.amount) leaf.master_count = leaf.master_count_per_user = std::nullopt;
}

}  // namespace

std::vector<PartitionLimits> limits_of(const StartingQueues& starting, const QueueTree* tree, const ConfigView& config,
                                       const Resources& master_size) {
  const std::vector<const QueueSummary*> order = depth_first(starting.queues);
  std::vector<PartitionLimits> limits;
  for (std::size_t partition = 0; partition < starting.partitions.size(); ++partition) {
    const Resources& total = starting.partitions[partition].total;
    if (total.memory_mib() == 0) continue;
    limits.push_back({.label = starting.partitions[partition].label, .total = total});
    for (const QueueSummary* summary : order) {
      const QueueSummary::Share& share = summary->shares[partition];
      QueueLimits row{.path = summary->path,
                      .creates_queues = config.creates_queues(summary->path),
                      .guaranteed = extent_of(share.guaranteed, total),
                      .maximum = extent_of(share.maximum, total)};
      if (const std::optional<QueueId> id = tree != nullptr ? tree->find(summary->path) : std::nullopt) {
        const QueueConfig& queue = tree->queues()[*id];
        if (!queue.shares[partition].accessible) continue;
        row.is_stopped = queue.state != QueueState::kRunning;
        if (queue.is_leaf) row.leaf = leaf_limits(tree->scheduler(), queue, *summary, partition, total, master_size);
      }
      limits.back().queues.push_back(std::move(row));
    }
  }
  std::ranges::sort(limits, {}, &PartitionLimits::label);
  return limits;
}

void forget_cluster_size(std::vector<PartitionLimits>& limits, const std::vector<PartitionLimits>& on_twice_the_size) {
  for (std::size_t partition = 0; partition < limits.size(); ++partition) {
    limits[partition].total.reset();
    for (std::size_t index = 0; index < limits[partition].queues.size(); ++index) {
      QueueLimits& queue = limits[partition].queues[index];
      const QueueLimits& doubled = on_twice_the_size[partition].queues[index];
      forget_size(queue.guaranteed, doubled.guaranteed);
      forget_size(queue.maximum, doubled.maximum);
      if (!queue.leaf || !doubled.leaf) continue;
      forget_size(*queue.leaf, *doubled.leaf);
      // A guarantee in amounts is a different part of each cluster, and the app limits follow that part.
      if (queue.guaranteed.amount) queue.leaf->max_apps = queue.leaf->max_apps_per_user = std::nullopt;
    }
  }
}

std::string describe_memory(const Extent& extent, const ResourceTypes& types) {
  if (extent.amount) return types.describe(kMemory, extent.amount->memory_mib());
  return fmt::format("{:.4g}%", extent.fraction.value_or(0) * 100);
}

std::string describe_queue(const QueueLimits& queue, const PartitionLimits& partition) {
  return partition.label.empty() ? queue.path : queue.path + " on label " + partition.label;
}

}  // namespace fairway
