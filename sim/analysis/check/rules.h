#pragma once

// The parts of `check_scenario`. Each `find_…` appends its findings.

#include <vector>

#include "scheduler/config/queues/queue_tree.h"
#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/check/check.h"
#include "sim/scenario/config_files/config_entry.h"

namespace fairway {

using Findings = std::vector<Finding>;

/// Keys that Hadoop does not read, keys of queues that do not exist, and values that it passes over.
void find_in_keys(const ConfigView& config, Findings& findings);
/// What only the files show: repeats, `final`, empty values, and keys in the wrong file.
void find_in_files(const std::vector<ConfigEntry>& entries, Findings& findings);

/// What the checks need to know of the apps.
struct WorkloadTraits {
  Resources commonest_master = Resources::of(1024, 1);
  std::vector<Resources> task_sizes;  ///< Distinct.
};

/// A config that Hadoop starts with, and its limits.
struct CheckedConfig {
  const ConfigView& config;
  const QueueTree& tree;
  const WorkloadTraits& workload;
  const CheckReport& report;
};
/// What these apps would run into on these nodes.
void find_in_workload(const Scenario& scenario, const CheckedConfig& checked, Findings& findings);
void find_in_limits(const CheckedConfig& checked, Findings& findings);
void find_ignored_resources(const CheckedConfig& checked, Findings& findings);
void find_in_preemption(const CheckedConfig& checked, Findings& findings);
bool preemption_is_on(const ConfigView& config);

/// The limits on each partition that has nodes. `tree` is null for a policy with no limits on users or masters.
std::vector<PartitionLimits> limits_of(const StartingQueues& starting, const QueueTree* tree, const ConfigView& config,
                                       const Resources& master_size);
/// Keeps what does not depend on the cluster's size, given the limits on one cluster and on one twice as large.
void forget_cluster_size(std::vector<PartitionLimits>& limits, const std::vector<PartitionLimits>& on_twice_the_size);

/// "12 GiB", or "25%" where only that is known.
std::string describe_memory(const Extent& extent, const ResourceTypes& types);
/// "root.etl", or "root.etl on label gpu".
std::string describe_queue(const QueueLimits& queue, const PartitionLimits& partition);

}  // namespace fairway
