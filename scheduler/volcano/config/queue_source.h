#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "scheduler/volcano/config/queue_specs.h"

namespace fairway {
class WeightedQueues;
}

namespace fairway::volcano {

/// Where the queues come from, and which one an app goes to. They are either Queue objects, or Hadoop's queues with
/// their mapping rules, so that a scenario for another policy runs as it is.
class QueueSource {
 public:
  explicit QueueSource(const PolicySetup& setup);
  ~QueueSource();

  /// By `QueueId`, for the cluster as it is.
  [[nodiscard]] std::vector<QueueSpec> specs();
  [[nodiscard]] std::size_t size() const;
  Admission admit(const Submission& submission);
  void app_left(QueueId leaf);
  /// Throws `InputError`, and then changes nothing.
  void reconfigure(const Properties& properties);

 private:
  const Ledger& ledger_;
  Properties properties_;                   ///< Kept only for Hadoop's queues.
  std::unique_ptr<WeightedQueues> hadoop_;  ///< Null for Queue objects.
  std::vector<QueueSpec> objects_;
  std::vector<int> apps_;  ///< In each of `objects_`.
};

}  // namespace fairway::volcano
