#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <span>
#include <string>
#include <vector>

#include "scheduler/cluster/policy.h"

namespace fairway {

class ContainerAllocator;
class WeightedQueues;
using Seating = ContainerAllocator;  ///< The name under which it was released.

/// The base of a policy that decides at each event, with no heartbeats. It reads the queue tree, admits apps, frees
/// containers when they are due, and keeps to labels, locality, GPU models, shared devices and gangs. What is left to
/// write is `schedule`.
class EventPolicy : public Policy {
 public:
  explicit EventPolicy(const PolicySetup& setup);
  ~EventPolicy() override;

  void nodes_joined(std::span<const NodeId> nodes) final;
  void node_lost(NodeId node) final;
  void node_shrunk(NodeId node, const Resources& lost) final;
  std::optional<std::string> reconfigure(const Properties& properties) override;
  Admission submit(AppId app) override;
  void start_attempt(AppId /*app*/) override {}
  void end_attempt(AppId app, bool keep_tasks) override;
  void remove_app(AppId app) override;
  std::optional<Reason> asks_changed(AppId app, std::span<const StageIndex> stages) override;
  void due_changed(ContainerId container) override;
  void lose_container(ContainerId container) final;
  bool advance(Millis horizon) final;

 protected:
  /// Starts whatever should start. It is called whenever asks, containers, nodes or queues have changed.
  virtual void schedule() = 0;

  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  /// The apps with an unmet ask, in order of submission.
  [[nodiscard]] std::vector<AppId> waiting_apps() const;
  /// Starts one container of the stage, or of `kMasterStage`, where the scenario's placement chooses. For a gang that
  /// has yet to start, it starts all members. False if nothing is asked for or there is no room.
  bool start(AppId app, StageIndex stage);
  /// The same on one node. False for a gang that has yet to start.
  bool start_on(AppId app, StageIndex stage, NodeId node);
  void preempt(ContainerId container);
  /// Has `schedule` called at this time, unless it is called sooner.
  void wake_at(Millis time);

  // For a policy that keeps an order of its own.
  virtual void container_started(ContainerId /*container*/) {}
  virtual void container_ending(ContainerId /*container*/) {}
  /// The nodes, the queues or their shares have changed.
  virtual void cluster_changed() {}

  // For the policies in Fairway's own tree.
  [[nodiscard]] ContainerAllocator& allocator() const { return *allocator_; }
  [[nodiscard]] Seating& seating() const { return allocator(); }
  [[nodiscard]] const WeightedQueues& queues() const { return *queues_; }

 private:
  struct Due {
    Millis time = 0;
    std::uint64_t serial = 0;
    ContainerId container = 0;
    friend bool operator<(const Due& left, const Due& right) {
      return left.time != right.time ? left.time > right.time : left.serial > right.serial;
    }
  };

  void note_due(ContainerId id);
  Millis next_due();
  void note_waiting(AppId app);
  void publish_queues();

  Ledger& ledger_;
  std::unique_ptr<WeightedQueues> queues_;
  std::unique_ptr<ContainerAllocator> allocator_;
  std::priority_queue<Due> dues_;  ///< May hold stale entries.
  std::map<std::pair<Millis, std::uint32_t>, AppId> waiting_;
  Millis wake_ = kForever;
  bool acted_ = false;
};

}  // namespace fairway
