#include <algorithm>
#include <utility>

#include "scheduler/volcano/config/queue_specs.h"

namespace fairway::volcano {
namespace {

Amounts most_of(const QueueSpec& spec, Amounts above) {
  for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
    const bool is_limited = dimension < kGpus ? spec.capability.of[dimension] > 0 : spec.capability.states(dimension);
    if (is_limited) above.of[dimension] = std::min(above.of[dimension], spec.capability.of[dimension]);
  }
  return above;
}

/// A queue that deserves only GPUs is owed the CPU and memory that go with them.
Amounts filled_in(const Amounts& deserved, const Amounts& total) {
  Amounts filled;
  filled.add(total, dominant_share(deserved, total));
  for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
    const bool is_given = dimension < kGpus ? deserved.of[dimension] > 0 : deserved.states(dimension);
    if (is_given) filled.of[dimension] = deserved.of[dimension];
  }
  return filled;
}

/// Volcano knows no partitions, so each has the same part of a queue's amounts as of the cluster's.
Resources part_on(const Partition& partition, Amounts amounts, const Amounts& total, const ResourceTypes& types) {
  const Amounts there = Amounts::from(partition.total, types);
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (total.of[type] > 0) amounts.of[type] *= there.of[type] / total.of[type];
  }
  return each_min(amounts.to_resources(types), partition.total);
}

}  // namespace

std::vector<QueueSummary> summarise_queues(std::span<const QueueSpec> specs, const Conf& conf,
                                           std::span<const Partition> partitions, const ResourceTypes& types) {
  Amounts total;
  for (const Partition& partition : partitions) total.add(Amounts::from(partition.total, types));
  // An idle queue takes no share, and the `default` that nobody asked for is likely to stay idle.
  const auto weight_of = [&](const QueueSpec& spec) {
    return spec.is_leaf && spec.is_live && (!spec.is_implied || specs.size() == 2) ? spec.weight : 0;
  };
  double weights = 0;
  for (const QueueSpec& spec : specs) weights += weight_of(spec);

  std::vector<Amounts> most(specs.size(), total);
  std::vector<Amounts> owed(specs.size());
  owed[kRootQueue] = total;
  for (std::size_t index = 1; index < specs.size(); ++index) {
    const QueueSpec& spec = specs[index];
    most[index] = most_of(spec, conf.is_hierarchical ? most[spec.parent] : total);
    if (!spec.is_leaf || !spec.is_live) continue;
    if (conf.loads(Plugin::kCapacity)) {
      owed[index] = filled_in(spec.deserved, total);
    } else if (weights > 0) {
      owed[index].add(total, weight_of(spec) / weights);
    }
    owed[index].cap_at(most[index]);
    owed[index].raise_to(spec.guarantee);
    for (QueueId above = spec.parent; above != kRootQueue; above = specs[above].parent) owed[above].add(owed[index]);
  }

  std::vector<QueueSummary> summaries;
  summaries.reserve(specs.size());
  for (std::size_t index = 0; index < specs.size(); ++index) {
    const QueueSpec& spec = specs[index];
    QueueSummary summary{spec.path, spec.parent, spec.is_leaf, spec.is_live};
    for (const Partition& partition : partitions) {
      summary.shares.push_back(
          {part_on(partition, owed[index], total, types), part_on(partition, most[index], total, types)});
    }
    summaries.push_back(std::move(summary));
  }
  return summaries;
}

}  // namespace fairway::volcano
