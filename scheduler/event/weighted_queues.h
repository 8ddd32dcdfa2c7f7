#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "scheduler/config/queues/queue_load.h"
#include "scheduler/config/queues/queue_tree.h"

namespace fairway {

/// The queue tree of a policy that takes only weights and maximums from it. It also reads `<queue>.weight`.
class WeightedQueues final : private QueueLoad {
 public:
  explicit WeightedQueues(const PolicySetup& setup);

  [[nodiscard]] std::size_t size() const { return tree_.queues().size(); }
  [[nodiscard]] const QueueConfig& operator[](QueueId id) const { return tree_.queues()[id]; }
  [[nodiscard]] const Properties& properties() const { return *tree_.context().properties; }
  /// Among its siblings.
  [[nodiscard]] double weight(QueueId id, PartitionId partition) const;

  /// For the cluster's present size.
  std::vector<QueueSummary> summarise();
  std::optional<std::string> reconfigure(const Properties& properties);
  /// May create queues.
  Admission admit(const Submission& submission);
  void app_left(QueueId leaf) { count_app(leaf, -1); }
  /// Where the ask's label leads, or why it is invalid.
  [[nodiscard]] std::variant<PartitionId, Reason> partition_of(const App& app, StageIndex stage) const;

 private:
  [[nodiscard]] int app_count(QueueId queue) const override { return queue < apps_.size() ? apps_[queue] : 0; }
  [[nodiscard]] std::optional<Millis> oldest_submission(QueueId /*leaf*/) const override { return std::nullopt; }
  void count_app(QueueId leaf, int change);
  [[nodiscard]] QueueSummary::Share share_of(const QueueConfig& queue, PartitionId partition) const;

  const Ledger& ledger_;
  const UserGroups& groups_;
  QueueTree tree_;
  std::vector<int> apps_;
};

}  // namespace fairway
