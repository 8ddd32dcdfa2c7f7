#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "scheduler/cluster/records.h"
#include "scheduler/resource/resource_types.h"

namespace fairway {

/// Hears what a policy writes into the ledger.
class LedgerListener {
 public:
  virtual ~LedgerListener() = default;
  /// Returns when the container is due.
  virtual Millis container_started(ContainerId id) = 0;
  /// The container has left its node and app, and its record is valid only during the call.
  virtual void container_ended(ContainerId id) = 0;
  virtual void queues_changed(std::span<const QueueId> ids) = 0;
  /// See `Ledger::time_at_risk`. Empty if the container would start over.
  [[nodiscard]] virtual std::optional<Millis> time_at_risk(ContainerId /*id*/) const { return std::nullopt; }
};

/// What is where: the nodes, the live apps with their asks, and the running containers.
/// Starting a container may move the `Container` records, and opening an app the `App` records: hold ids.
class Ledger {
 public:
  Ledger(ResourceTypes types, std::vector<Partition> partitions, LedgerListener& listener);

  [[nodiscard]] Millis now() const { return now_; }
  [[nodiscard]] const ResourceTypes& types() const { return types_; }
  [[nodiscard]] const std::vector<Partition>& partitions() const { return partitions_; }
  [[nodiscard]] std::optional<PartitionId> find_partition(std::string_view label) const;
  /// Of all live nodes.
  [[nodiscard]] const Resources& total() const { return total_; }
  [[nodiscard]] int live_nodes() const { return live_nodes_; }
  /// How many containers have started.
  [[nodiscard]] std::int64_t allocations() const { return static_cast<std::int64_t>(allocations_); }
  /// Lost nodes keep their place.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<QueueSummary>& queues() const { return queues_; }
  [[nodiscard]] std::vector<QueueId> queue_ids() const;
  [[nodiscard]] const App& app(AppId id) const { return apps_[id]; }
  [[nodiscard]] const Container& container(ContainerId id) const { return containers_[id]; }
  /// The rack of a host that is or will be in the cluster; `default-rack` for any other.
  [[nodiscard]] RackId rack_of(HostId host) const { return host_racks_[host]; }
  /// How much of the container's time would be spent again if it were preempted now.
  [[nodiscard]] Millis time_at_risk(ContainerId id) const {
    return listener_->time_at_risk(id).value_or(now_ - containers_[id].start);
  }

  // What a policy writes.

  void advance_clock(Millis now) { now_ = now; }
  /// Meets one unit of the stage's ask. `size` may be more than was asked for.
  ContainerId start_container(AppId app_id, StageIndex stage, NodeId node_id, const Resources& size,
                              int shared_gpu = -1);
  void end_container(ContainerId id, ContainerOutcome outcome);
  /// Indexed by `QueueId`. Call it whenever a queue or its share changes.
  void publish_queues(std::vector<QueueSummary> queues);
  /// The same for some of them. New ones come in the order of their ids.
  void publish_changed_queues(const std::vector<std::pair<QueueId, QueueSummary>>& queues);
  HostId intern_host(const std::string& name);
  RackId intern_rack(const std::string& name);

  // What the engine writes.

  void place_host(const std::string& name, const std::string& rack);
  NodeId add_node(Node node);
  void remove_node(NodeId id);
  void shrink_node(NodeId id, const Resources& lost);
  AppId open_app(App app);
  App& edit_app(AppId id) { return apps_[id]; }
  void set_ask(AppId app_id, StageIndex stage, int count);
  void set_due(ContainerId id, Millis due) { containers_[id].due = due; }
  void close_app(AppId id);
  /// From now on the listener hears nothing, and a container that starts is never due.
  void dismiss_listener();

 private:
  const Resources* intern_size(const Resources& size);

  ResourceTypes types_;
  std::vector<Partition> partitions_;
  LedgerListener* listener_;
  Millis now_ = 0;
  Resources total_;
  int live_nodes_ = 0;
  std::vector<Node> nodes_;
  std::vector<QueueSummary> queues_;
  std::vector<App> apps_;
  std::vector<AppId> free_apps_;
  std::vector<Container> containers_;
  std::vector<ContainerId> free_containers_;
  std::uint64_t allocations_ = 0;
  std::map<std::array<std::int64_t, kMaxResourceTypes>, Resources> sizes_;
  std::unordered_map<std::string, HostId> hosts_;
  std::unordered_map<std::string, RackId> racks_;
  std::vector<RackId> host_racks_;
};

}  // namespace fairway
