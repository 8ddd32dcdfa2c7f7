#pragma once

// What Volcano's cache holds. Its sessions work on a copy; here they work in place, and put back what they do not send.

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/base/ids.h"
#include "scheduler/volcano/config/queue_specs.h"
#include "scheduler/volcano/state/index_set.h"

namespace fairway::volcano {

struct Job;
struct Stage;

/// The nodes that a pod selects and tolerates. An empty list allows any.
struct Selector {
  std::string label;
  std::vector<std::string> gpu_models;
  std::vector<std::string> hosts;
  std::vector<RackId> racks;
};

/// What alike pods share, with what is known of each node for them. `Nodes` keeps that up to date.
struct Shape {
  Resources size;
  Amounts request;
  Selector selector;
  bool is_best_effort = false;  ///< It asks for nothing.

  IndexSet eligible;
  IndexSet fitting;            ///< Eligible, and with room once the evicted pods have gone.
  std::vector<double> scores;  ///< NaN until it is needed.
  std::uint64_t layout = 0;
  std::uint64_t changes_seen = 0;
};

enum class PodStatus : std::uint8_t {
  kAbsent,
  kPending,
  kAllocated,  ///< It has room in this session, and is not bound yet.
  kPipelined,  ///< It holds room that is yet to be freed, until the session closes.
  kBinding,
  kRunning,
  kReleasing,
  kSucceeded,
};

struct Pod {
  Stage* stage = nullptr;
  std::int64_t created = 0;  ///< The session's number.
  std::uint32_t index = 0;
  NodeId node = kNoId;
  NodeId nominated = kNoId;
  ContainerId container = kNoId;
  PodStatus status = PodStatus::kAbsent;

  std::int64_t checked_in = -1;  ///< The last session in which an action looked for a node for it.

  // Within one session.
  bool is_touched = false;
  bool has_evicted = false;          ///< For the room that it is pipelined to.
  std::optional<NodeId> called_off;  ///< The nomination, or `kNoId`, that its last discarded try would have made.
};

/// Whose pods an action may evict.
enum class VictimScope : std::uint8_t { kOtherJobs, kOwnJob, kOtherQueues };

struct Stage {
  Job* job = nullptr;
  StageIndex index = 0;
  int priority = 0;  ///< Lower first.
  std::shared_ptr<Shape> shape;
  std::deque<Pod> pods;
  IndexSet pending;
  IndexSet absent;
  std::int64_t failed_in = -1;  ///< The last session in which one of its pods fitted no node.
  /// By `VictimScope`, the last `State::version` in which no eviction on any node could serve its pods.
  std::array<std::uint64_t, 3> hopeless_in{};
};

enum class Phase : std::uint8_t { kPending, kInqueue, kRunning, kUnknown, kCompleted };

/// What the last session found in a job's way.
struct Hold {
  enum class Kind : std::uint8_t { kNextSession, kOvercommit, kQueueFull, kOverused, kDeserved, kCapability, kNoNode };
  Kind kind = Kind::kNextSession;
  StageIndex stage = 0;
  QueueId queue = kNoId;
  std::size_t dimension = 0;
  double held = 0;     ///< Of that dimension, by pods that have room.
  double claimed = 0;  ///< By admitted jobs that have not got it.
  double limit = 0;

  [[nodiscard]] bool is_like(const Hold& other) const { return kind == other.kind && queue == other.queue; }
};

/// A PodGroup and its pods.
struct Job {
  AppId app = 0;
  QueueId queue = 0;
  std::uint64_t serial = 0;  ///< Counts submissions.
  int priority = 0;
  int min_member = 1;
  Amounts min_resources;
  Phase phase = Phase::kPending;
  bool is_created = false;  ///< It has asked for pods.
  bool lacks_pods = false;
  std::vector<Stage> stages;

  std::array<int, 8> by_status{};
  int pending_best_effort = 0;
  Amounts allocated;  ///< With what is pipelined, and without what is releasing.
  double share = 0;
  Hold hold;
  Hold last_hold;

  [[nodiscard]] int count(PodStatus status) const { return by_status[static_cast<std::size_t>(status)]; }
  /// The pods that have room or have had their turn.
  [[nodiscard]] int ready() const {
    return count(PodStatus::kAllocated) + count(PodStatus::kBinding) + count(PodStatus::kRunning) +
           count(PodStatus::kSucceeded);
  }
  [[nodiscard]] int valid_pods() const { return ready() + count(PodStatus::kPipelined) + count(PodStatus::kPending); }
  [[nodiscard]] int pods() const { return valid_pods() + count(PodStatus::kReleasing); }
  [[nodiscard]] bool has_its_gang() const { return ready() + pending_best_effort >= min_member; }
};

inline Job& job_of(const Pod& pod) { return *pod.stage->job; }
inline const Amounts& request_of(const Pod& pod) { return pod.stage->shape->request; }

/// A queue as the proportion or the capacity plugin sees it.
struct Quota {
  Amounts deserved;
  Amounts ceiling;  ///< Its capability, or less where other queues' guarantees leave less.
  Amounts inqueue;  ///< Claimed by admitted jobs.
  double share = 0;
};

struct Queue {
  QueueSpec spec;
  std::vector<QueueId> lineage;  ///< From root down to itself.
  Amounts allocated;

  // As of the opening of the session.
  bool has_jobs = false;
  Amounts request;
  Amounts elastic;  ///< Held beyond the jobs' minimum.
  Quota proportion;
  Quota capacity;
};

}  // namespace fairway::volcano
