#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/cluster/ids.h"
#include "scheduler/resource/calculator.h"
#include "scheduler/resource/resources.h"
#include "scheduler/resource/time.h"

namespace fairway {

/// What holds for the whole scheduler.
struct SchedulerConfig {
  Calculator calculator;
  Resources minimum_allocation;
  Resources maximum_allocation;  ///< As configured; the largest live node bounds an ask too.
  int max_applications = 10000;

  bool reservations_continue_looking = true;
  int node_locality_delay = 40;
  int rack_locality_additional_delay = -1;
  bool rack_locality_full_reset = true;

  bool multiple_assignments = true;
  int max_assignments_per_heartbeat = 100;  ///< -1: no limit.
  int max_off_switch_per_heartbeat = 1;

  bool lazy_preemption = false;
  int default_user_max_parallel_apps = INT32_MAX;
  std::map<std::string, int, std::less<>> user_max_parallel_apps;
};

/// A queue's part of one partition, for the cluster's present size. The fractions are Hadoop's own `float`s.
struct QueueShare {
  bool accessible = false;
  float capacity = 0;  ///< Of the parent.
  float absolute_capacity = 0;
  float maximum_capacity = 0;
  float absolute_maximum_capacity = 0;
  float max_master_fraction = 0;
  Resources configured_minimum;  ///< Zero unless given as absolute resources.
  Resources configured_maximum;
  Resources guaranteed;  ///< Hadoop's effective minimum.
  Resources maximum;     ///< Hadoop's effective maximum.
};

enum class QueueState { kRunning, kDraining, kStopped };
enum class QueueOrder { kUtilization, kPriorityUtilization };
enum class AppOrder { kFifo, kFair, kFifoWithPartitions, kFifoForPendingApps };

struct QueueConfig {
  std::string path;
  QueueId parent = kNoId;
  std::vector<QueueId> children;  ///< In the order that breaks ties.
  bool is_leaf = false;
  bool live = true;  ///< False once it has been removed.
  QueueState state = QueueState::kRunning;
  bool uses_absolute_resources = false;
  std::vector<QueueShare> shares;  ///< By partition.
  bool may_use_any_label = false;
  std::optional<std::string> default_label;
  Resources maximum_allocation;
  int priority = 0;
  int max_parallel_apps = INT32_MAX;
  bool preemption_disabled = true;
  bool intra_queue_preemption_disabled = true;

  // Of a parent.
  QueueOrder queue_order = QueueOrder::kUtilization;

  // Of a leaf.
  AppOrder app_order = AppOrder::kFifo;
  bool size_based_weight = false;
  float minimum_user_limit_percent = 100;
  float user_limit_factor = 1;
  std::map<std::string, float, std::less<>> user_weights;  ///< Inherited ones too.
  float max_master_fraction = 0.1F;                        ///< The queue's own, whatever the label.
  int max_apps = 0;
  int max_apps_per_user = 0;
  int default_app_priority = 0;
  Millis app_lifetime = kForever;
};

}  // namespace fairway
