#pragma once

// Queue objects, read from the keys of queues.

#include <span>
#include <string>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/volcano/config/conf.h"

namespace fairway::volcano {

struct QueueSpec {
  std::string path;
  QueueId parent = kNoId;
  bool is_leaf = true;
  bool is_live = true;
  bool is_implied = false;  ///< It is the `default` that Volcano makes by itself.
  bool is_open = true;
  bool reclaimable = true;
  int priority = 0;
  double weight = 1;
  Amounts deserved;
  Amounts guarantee;
  Amounts capability;
  std::string default_label;
};

/// Whether the queues are written for Hadoop, with capacities.
bool has_capacities(const Properties& properties);

/// Parents before their children, in file order, from root. Throws `InputError` for what Volcano's admission check
/// refuses.
std::vector<QueueSpec> read_queue_specs(const Properties& properties, const ResourceTypes& types, const Warn& warn);

/// The Queue objects that come nearest to Hadoop's queues. A key of Volcano's own wins over what is worked out.
std::vector<QueueSpec> translate_queues(std::span<const QueueSummary> queues, std::span<const Partition> partitions,
                                        const Properties& properties, const ResourceTypes& types);

/// A leaf's guarantee is what it deserves while every queue is busy.
std::vector<QueueSummary> summarise_queues(std::span<const QueueSpec> specs, const Conf& conf,
                                           std::span<const Partition> partitions, const ResourceTypes& types);

}  // namespace fairway::volcano
