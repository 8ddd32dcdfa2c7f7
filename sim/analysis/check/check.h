#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "sim/engine/simulation.h"
#include "sim/scenario/scenario.h"

namespace fairway {

enum class FindingKind {
  kUnknownKey,
  kRepeatedKey,
  kNoSuchQueue,
  kMisplacedKey,
  kIgnoredValue,
  kIgnoredResource,
  kZeroLimit,
  kMastersUnlimited,
  kUnbackedGuarantee,
  kTimidPreemption,
  kUnreachableMaximum,
  kNotInRelease,
  kIdleLabel,
  kMasterLimit,
  kBlockingReservations,
  kRoundingUp,
  kPolicyPitfall,
};
std::string_view name_of(FindingKind kind);

/// Something that Hadoop accepts, and that likely does not do what its author meant.
struct Finding {
  FindingKind kind;
  std::string key;
  Diagnostic diagnostic;
};

/// A part of one partition. Without a cluster, a limit is known either as an amount or as a fraction.
struct Extent {
  std::optional<Resources> amount;
  std::optional<double> fraction;  ///< Of the partition's memory.
};

struct LeafLimits {
  Extent one_user;  ///< The most that a user with no rivals is allowed.
  Extent masters;   ///< On an idle cluster.
  std::optional<std::int64_t> master_count;
  std::optional<std::int64_t> master_count_per_user;
  std::optional<int> max_apps;
  std::optional<int> max_apps_per_user;
};

struct QueueLimits {
  std::string path;
  bool is_stopped = false;
  bool creates_queues = false;
  Extent guaranteed;
  Extent maximum;
  std::optional<LeafLimits> leaf;  ///< Of a leaf, under the capacity policy.
};

struct PartitionLimits {
  std::string label;
  std::optional<Resources> total;
  std::vector<QueueLimits> queues;  ///< Those that may use it, each parent before its children.
};

struct CheckReport {
  ResourceTypes types;
  bool counts_every_resource = true;
  std::optional<bool> preempts;  ///< Empty unless the policy is `capacity`.
  Resources master_size;         ///< What `master_count` counts.
  std::vector<PartitionLimits> partitions;
  std::vector<Finding> findings;  ///< By kind, then by file and line.
  /// Why Hadoop would not start. There are then no limits, but the findings about keys often give the reason.
  std::optional<Diagnostic> refusal;
  StartingQueues starting;  ///< Empty without a cluster.
};

/// What the scenario's config really means. A scenario with no nodes stands for a cluster of unknown size.
CheckReport check_scenario(const Scenario& scenario, const Warn& warn);

}  // namespace fairway
