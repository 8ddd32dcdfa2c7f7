#pragma once

// The rows of the ledger.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/ids.h"
#include "scheduler/base/time.h"
#include "scheduler/cluster/cause.h"
#include "scheduler/cluster/request.h"
#include "scheduler/resource/resources.h"

namespace fairway {

struct Partition {
  std::string label;    ///< Empty for the default partition.
  bool shared = false;  ///< Idle room may serve asks that name no label.
  Resources total;      ///< Of its live nodes.
};

struct Node {
  Resources total;
  Resources used;
  std::vector<ContainerId> containers;  ///< In order of allocation.
  HostId host = 0;
  RackId rack = 0;
  PartitionId partition = kDefaultPartition;
  bool live = true;
  Millis first_heartbeat = 0;
  std::string name;
  std::string gpu_model;
  std::string block;  ///< The group of racks that its rack is in.
};

/// A queue as reports see it.
struct QueueSummary {
  struct Share {
    Resources guaranteed;
    Resources maximum;
    Resources master_limit;  ///< Of a leaf.
  };
  std::string path;
  QueueId parent = kNoId;
  bool is_leaf = false;
  bool live = true;           ///< False once it has been removed.
  std::vector<Share> shares;  ///< By partition.
  int max_apps = 0;
  int max_apps_per_user = 0;

  /// Over all partitions.
  [[nodiscard]] Share whole_share() const;
};

/// The containers that one stage, or the master, still lacks.
struct Ask {
  const Request* request = nullptr;
  int count = 0;
  const Resources* granted = nullptr;  ///< The size of its latest container.
};

enum class AppOutcome : std::uint8_t { kWaiting, kRunning, kFinished, kRejected, kFailed, kKilled };
enum class ContainerOutcome : std::uint8_t { kRunning, kFinished, kPreempted, kLost, kKilled };

std::string_view name_of(AppOutcome outcome);
std::string_view name_of(ContainerOutcome outcome);

struct App {
  const Submission* submission = nullptr;
  std::uint32_t index = 0;              ///< Its place in the workload.
  QueueId queue = kNoId;                ///< `kNoId` if it was rejected.
  std::vector<Ask> asks;                ///< The master's, then one for each stage.
  std::int64_t unmet = 0;               ///< The sum of their counts.
  std::vector<ContainerId> containers;  ///< In no order.

  Millis submitted = 0;
  std::optional<Millis> started;  ///< Its first container, which is the master if it has one.
  std::optional<Millis> first_task;
  std::optional<Millis> ended;
  AppOutcome outcome = AppOutcome::kWaiting;
  std::optional<Reason> refusal;  ///< Why it was rejected or failed.
  std::string killed_by;          ///< Why it was killed.

  Ask& ask(StageIndex stage) { return asks[static_cast<std::size_t>(stage - kMasterStage)]; }
  [[nodiscard]] const Ask& ask(StageIndex stage) const { return asks[static_cast<std::size_t>(stage - kMasterStage)]; }
  [[nodiscard]] StageIndex stage_count() const { return static_cast<StageIndex>(asks.size()) + kMasterStage; }
};

struct Container {
  const Resources* size = nullptr;  ///< Interned: it stays valid for the whole run.
  std::uint64_t serial = 0;         ///< Counts allocations from 0.
  Millis start = 0;
  Millis due = kForever;  ///< When its work is done. The policy frees it then, or as soon after as it can tell.
  AppId app = 0;
  StageIndex stage = 0;
  NodeId node = 0;
  std::uint32_t place_in_app = 0;
  std::int16_t shared_gpu = -1;  ///< Containers of one node with the same number share a device; -1 for none.
  ContainerOutcome outcome = ContainerOutcome::kRunning;
};

}  // namespace fairway
