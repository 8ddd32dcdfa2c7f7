#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/ids.h"
#include "scheduler/base/time.h"
#include "scheduler/config/admission/access_control.h"
#include "scheduler/config/queues/queue_capacity.h"
#include "scheduler/config/releases/release.h"
#include "scheduler/resource/calculator.h"
#include "scheduler/resource/resources.h"

namespace fairway {

/// What holds for the whole scheduler.
struct SchedulerConfig {
  Release release;
  Calculator calculator;
  Resources minimum_allocation;
  Resources maximum_allocation;  ///< As configured; the largest live node bounds an ask too.
  int max_applications = 10000;
  int max_applications_per_queue = -1;  ///< For queues that set none; -1: their share of `max_applications`.
  int max_app_priority = 0;
  bool legacy_queue_mode = true;
  bool acls_enabled = false;
  std::string default_master_label;
  std::vector<std::string> enforced_labels;  ///< An app with such a label runs only there, and no other app does.

  bool reservations_continue_looking = true;
  int node_locality_delay = 40;
  int rack_locality_additional_delay = -1;
  bool rack_locality_full_reset = true;

  bool multiple_assignments = true;
  int max_assignments_per_heartbeat = 100;  ///< -1: no limit.
  int max_off_switch_per_heartbeat = 1;

  bool skips_reserved_nodes = false;  ///< Under multi-node placement.
  bool lazy_preemption = false;
  int default_user_max_parallel_apps = INT32_MAX;
  std::map<std::string, int, std::less<>> user_max_parallel_apps;
};

enum class QueueState { kRunning, kDraining, kStopped };
enum class QueueOrder { kUtilization, kPriorityUtilization };
enum class AppOrder { kFifo, kFair, kFifoWithPartitions, kFifoForPendingApps };

enum class QueueKind {
  kStatic,
  kManagedParent,  ///< Has `auto-create-child-queue.enabled`.
  kManagedLeaf,    ///< Created under such a parent.
  kPlan,           ///< Is `reservable`, which makes it a parent.
  kPlanLeaf,       ///< The one child of a plan, for apps without a reservation.
  kDynamic,        ///< Created by `auto-queue-creation-v2`.
};

/// In seconds, as configured or inherited; not positive for none.
struct LifetimeSettings {
  std::int64_t maximum_s = -1;
  std::int64_t default_s = -1;
  bool default_is_set = false;
};

struct QueueConfig {
  std::string path;
  std::string name;
  QueueKind kind = QueueKind::kStatic;
  QueueId parent = kNoId;
  std::vector<QueueId> children;  ///< In the order that breaks ties.
  bool is_leaf = false;
  bool live = true;  ///< False once it has been removed.
  QueueState state = QueueState::kRunning;
  std::optional<QueueState> configured_state;
  bool uses_absolute_resources = false;
  std::vector<QueueShare> shares;  ///< By partition.
  LabelCapacities capacities;      ///< What `shares` is worked out from.
  bool may_use_any_label = false;
  std::set<std::string, std::less<>> labels;  ///< Those that it may use, unless it may use any.
  std::optional<std::string> default_label;
  Resources maximum_allocation;
  int priority = 0;
  int max_parallel_apps = INT32_MAX;
  bool preemption_disabled = true;
  bool intra_queue_preemption_disabled = true;
  bool intra_queue_preemption_opted_out = true;  ///< By its own switch alone, which is what children inherit.
  LifetimeSettings lifetimes;
  AccessList submitters;  ///< Its own lists; those of its ancestors admit users too.
  AccessList administrators;
  bool acls_apply = true;                 ///< Those of an auto-created queue do only from the next refresh on.
  bool may_expire = false;                ///< A dynamic queue that is deleted when it has been idle.
  std::optional<Millis> last_submission;  ///< Of an app to a leaf, or of a dynamic child to a parent.

  // Of a parent.
  QueueOrder queue_order = QueueOrder::kUtilization;
  bool creates_dynamic_queues = false;
  LabelCapacities leaf_template;  ///< Of a managed parent.

  // Kept by auto_queues/dormant_leaves.h.
  std::vector<QueueId> children_with_dormant;  ///< Empty while no child is dormant. `children` lacks those that are.
  std::size_t children_weighed = 0;            ///< How many of them `LabelCapacity::child_weights` has counted.
  std::int64_t times_sized = 0;
  std::optional<std::int64_t> dormant_since;  ///< The parent's `times_sized`.
  std::uint32_t sibling_rank = 0;             ///< Rises along `children_with_dormant`.

  // Of a leaf.
  AppOrder app_order = AppOrder::kFifo;
  bool size_based_weight = false;
  std::vector<std::string> exclusive_partitions;  ///< Of `kFifoWithPartitions`.
  float minimum_user_limit_percent = 100;
  float user_limit_factor = 1;
  bool has_no_user_ceiling = false;  ///< The factor is -1, in a release that takes that for no limit.
  std::map<std::string, float, std::less<>> user_weights;  ///< Inherited ones too.
  float max_master_fraction = 0.1F;                        ///< The queue's own, whatever the label.
  int configured_max_apps = -1;
  int max_apps = 0;
  int max_apps_per_user = 0;
  int default_app_priority = 0;
  Millis app_lifetime = kForever;
  std::vector<PriorityGrant> priority_grants;

  [[nodiscard]] const std::vector<QueueId>& all_children() const {
    return children_with_dormant.empty() ? children : children_with_dormant;
  }
  [[nodiscard]] bool may_use(std::string_view label) const {
    return may_use_any_label || label.empty() || labels.contains(label);
  }
};

}  // namespace fairway
