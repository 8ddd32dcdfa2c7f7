#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "scheduler/capacity/clock/calendar.h"
#include "scheduler/capacity/clock/heartbeat_clock.h"
#include "scheduler/capacity/clock/pass_clock.h"
#include "scheduler/capacity/gangs/gang_rules.h"
#include "scheduler/capacity/skipping/news.h"
#include "scheduler/capacity/state/app_state.h"
#include "scheduler/capacity/state/node_state.h"
#include "scheduler/capacity/state/queue_state.h"
#include "scheduler/cluster/defers_shares.h"
#include "scheduler/cluster/policy.h"
#include "scheduler/config/queues/queue_tree.h"
#include "scheduler/config/releases/differences.h"

namespace fairway::capacity {

class LimitVariants;

/// One user's apps in all queues, for `max-parallel-apps`.
struct ParallelApps {
  int runnable = 0;  ///< As `Queue::runnable_apps`.
  int truly_runnable = 0;
  std::deque<AppState*> held;
};

/// Kept by lifecycle/dormancy.h.
struct Dormancy {
  SharesRead kept_current = SharesRead::kOfAskingQueues;
  bool has_any = false;
  Millis last_sizing = -1;
  std::set<QueueId> asking;   ///< The dormant leaves that ask for containers.
  std::set<QueueId> running;  ///< The others that have apps.
};

/// Everything that the capacity policy knows. The rules are free functions over it, one file for each concern.
struct State {
  explicit State(const PolicySetup& setup);

  Ledger& ledger;
  const UserGroups& groups;
  Warn warn;
  Scheduling scheduling;

  QueueTree tree;
  // Copied from the tree and its properties by `mirror_queues`.
  SchedulerConfig config;
  AmountCalculator calculator;
  /// By shares of the whole cluster, whatever the partition: that is how Hadoop compares nearly everything.
  ClusterCalculator<kWidth> cluster;
  ByPartition<Amounts> totals;
  bool masters_may_borrow_labels = false;
  bool has_labels = false;
  bool has_shared_labels = false;

  std::deque<Queue> queues;                     ///< By `QueueId`; the addresses are stable.
  std::vector<std::unique_ptr<AppState>> apps;  ///< By `AppId`.
  std::vector<NodeState> nodes;                 ///< By `NodeId`.
  std::vector<ContainerState> containers;       ///< By `ContainerId`.
  Dormancy dormancy;
  std::vector<ContainerId> killables;
  std::map<std::string, ParallelApps, std::less<>> parallel_apps;
  const GangRules* gangs = nullptr;   ///< Null unless a gang waits.
  LimitVariants* variants = nullptr;  ///< Null unless the run is shared among configs.
  std::int64_t submissions = 0;
  Amounts largest_node;  ///< Type by type, over the live nodes.

  HeartbeatClock clock;
  std::unique_ptr<PassClock> passes;  ///< Null when scheduling is on heartbeats.
  bool is_in_heartbeat = false;
  NodeId offered_node = kNoId;   ///< By the heartbeat or offer that the clock stands at.
  bool would_have_hung = false;  ///< Hadoop, in a heartbeat without a limit.
  bool would_have_overfilled = false;
  Calendar calendar;
  std::int64_t starts_and_ends = 0;
  News news;

  [[nodiscard]] bool has(Difference difference) const { return config.release.has(difference); }
  Queue& root() { return queues.front(); }
  [[nodiscard]] const Queue& root() const { return queues.front(); }
  [[nodiscard]] std::size_t partition_count() const { return totals.size(); }
  [[nodiscard]] const Amounts& total(PartitionId partition) const { return totals[partition]; }
  [[nodiscard]] bool is_shared(PartitionId partition) const {
    return has_shared_labels && ledger.partitions()[partition].shared;
  }
  [[nodiscard]] PartitionId partition_of(NodeId node) const {
    return has_labels ? nodes[node].partition : PartitionId{kDefaultPartition};
  }

  /// Brings `cluster` and `totals` up to date. Call it first when the nodes or the settings have changed.
  void measure_cluster();
  [[nodiscard]] int compare(const Amounts& left, const Amounts& right) const { return cluster.compare(left, right); }
  [[nodiscard]] Amounts min(const Amounts& left, const Amounts& right) const { return cluster.min(left, right); }

  // How the operations on the state tell skipping of what they did.
  void note_change() { ++news.changes; }
  void note_change(NodeId node) {
    ++news.changes;
    news.changed_nodes.push_back(node);
  }
  void note_walk() const { news.trace->begin(); }
  /// Since the policy's last step.
  [[nodiscard]] const std::vector<NodeId>& changed_nodes() const { return news.changed_nodes; }
  /// Makes sure that the node's next heartbeat and its next retry are not skipped.
  void wake(NodeId node) {
    calendar.add({next_heartbeat(node, 0).time, node});
    if (passes) news.changed_nodes.push_back(node);
  }
  /// The node's first heartbeat that has not begun and is not before `time`.
  [[nodiscard]] Moment next_heartbeat(NodeId node, Millis time) const {
    return clock.first_heartbeat(node,
                                 std::max(is_in_heartbeat ? clock.now().just_after() : clock.now(), Moment{time, 0}));
  }
};

}  // namespace fairway::capacity
