#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "scheduler/cluster/ledger.h"

namespace fairway {

/// What each queue, user and app holds in each partition, and who asks for more. Reservations do not count.
class Holdings {
 public:
  /// Brings `live_nodes` up to date. It is quick when no node has joined or left.
  void follow_nodes(const Ledger& ledger);
  /// Of an app that a queue has accepted.
  void add_app(const Ledger& ledger, AppId app);
  void asks_changed(const Ledger& ledger, AppId app);
  void container_started(const Ledger& ledger, ContainerId container);
  void container_ended(const Ledger& ledger, ContainerId container);
  void remove_app(AppId app);

  [[nodiscard]] Resources of_queue(QueueId queue, PartitionId partition) const;
  [[nodiscard]] const Resources& of_app(AppId app, PartitionId partition) const { return apps_[app].held[partition]; }
  /// Of the app's user in the app's leaf.
  [[nodiscard]] const Resources& of_user(AppId app, PartitionId partition) const {
    return users_[user_of(app)][partition];
  }
  /// The same number for the apps of one user in one leaf.
  [[nodiscard]] std::size_t user_of(AppId app) const { return apps_[app].user; }
  [[nodiscard]] const std::set<AppId>& asking_apps() const { return asking_; }
  [[nodiscard]] const std::vector<NodeId>& live_nodes(PartitionId partition) const { return live_nodes_[partition]; }

  /// That of the next container to start.
  [[nodiscard]] std::uint64_t next_serial() const { return next_serial_; }
  /// The live app that was last given a container in the partition, or `kNoId`.
  [[nodiscard]] AppId last_served(PartitionId partition) const {
    return partition < last_served_.size() ? last_served_[partition] : AppId{kNoId};
  }

 private:
  using ByPartition = std::vector<Resources>;
  struct AppHolding {
    std::size_t user = 0;
    ByPartition held;
  };

  void charge(const Ledger& ledger, const Container& container, const Resources& amount);

  std::vector<ByPartition> queues_;
  std::vector<ByPartition> users_;
  std::vector<AppHolding> apps_;
  std::map<std::pair<QueueId, std::string>, std::size_t> user_numbers_;
  std::set<AppId> asking_;
  std::vector<std::vector<NodeId>> live_nodes_;  ///< By partition.
  NodeId nodes_known_ = 0;
  std::uint64_t next_serial_ = 0;
  std::vector<AppId> last_served_;  ///< By partition.
};

}  // namespace fairway
