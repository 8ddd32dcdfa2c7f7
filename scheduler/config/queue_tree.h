#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/config/properties.h"
#include "scheduler/config/queue_config.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// Hadoop properties resolved into queues, and what each is due of a cluster.
class QueueTree {
 public:
  /// Throws `InputError` for a config that Hadoop would refuse to start with.
  QueueTree(const Properties& properties, const ResourceTypes& types, const std::vector<Partition>& partitions);

  [[nodiscard]] const SchedulerConfig& scheduler() const { return scheduler_; }
  /// Indexed by `QueueId`; a parent comes before its children.
  [[nodiscard]] const std::vector<QueueConfig>& queues() const { return queues_; }
  /// By full path, or by short name where that is unambiguous.
  [[nodiscard]] std::optional<QueueId> find(std::string_view name) const;

  /// Works out every share and application limit for the partitions' present totals.
  void resize(const std::vector<Partition>& partitions);

 private:
  SchedulerConfig scheduler_;
  std::vector<QueueConfig> queues_;
};

}  // namespace fairway
