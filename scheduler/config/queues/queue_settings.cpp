#include "scheduler/config/queues/queue_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/properties/resource_text.h"

namespace fairway {
namespace {

constexpr std::string_view kLabels = "accessible-node-labels";
constexpr std::string_view kOrder = "ordering-policy";

struct AppOrderName {
  std::string_view name;
  std::string_view java_class;
  AppOrder order;
};
constexpr std::string_view kOrderPackage = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.";
constexpr std::array<AppOrderName, 4> kAppOrders{{
    {"fifo", "FifoOrderingPolicy", AppOrder::kFifo},
    {"fair", "FairOrderingPolicy", AppOrder::kFair},
    {"fifo-with-partitions", "FifoOrderingPolicyWithExclusivePartitions", AppOrder::kFifoWithPartitions},
    {"fifo-for-pending-apps", "FifoOrderingPolicyForPendingApps", AppOrder::kFifoForPendingApps},
}};

void read_accessible_labels(const PropertyReader& own, const QueueConfig& parent, QueueConfig& queue) {
  queue.may_use_any_label = parent.may_use_any_label;
  queue.labels = parent.labels;
  if (!own.has(kLabels)) return;
  const std::vector<std::string> listed = own.list(kLabels);
  queue.labels = {listed.begin(), listed.end()};
  queue.may_use_any_label = queue.labels.contains("*");
  if (queue.may_use_any_label) queue.labels = {"*"};
  for (const std::string& label : queue.labels) {
    if (parent.may_use(label)) continue;
    own.refuse(kLabels, fmt::format("its parent {} may not use {}", parent.path, label == "*" ? "every label" : label),
               fmt::format("add {} to the accessible-node-labels of {}", label, parent.path));
  }
}

void read_labels(const PropertyReader& own, const QueueConfig* parent, QueueConfig& queue) {
  constexpr std::string_view kDefault = "default-node-label-expression";
  if (parent != nullptr) {
    read_accessible_labels(own, *parent, queue);
  } else {
    queue.may_use_any_label = true;
    queue.labels = {"*"};
  }
  queue.default_label.reset();
  if (own.has(kDefault)) {
    queue.default_label = own.trimmed(kDefault);
  } else if (parent != nullptr && std::ranges::includes(queue.labels, parent->labels)) {
    queue.default_label = parent->default_label;
  }
  if (!queue.is_leaf) return;
  for (const std::string& label : java::trimmed_parts(queue.default_label.value_or(""), '&')) {
    if (queue.may_use(label)) continue;
    own.refuse(own.has(kDefault) ? kDefault : kLabels,
               fmt::format("{} may not use its default label {}", queue.path, label),
               fmt::format("add {} to {}", label, own.key(kLabels)));
  }
}

Resources read_maximum_allocation(const QueueContext& context, const PropertyReader& own, const QueueConfig* parent,
                                  QueueKind kind) {
  const bool has_defaults = kind == QueueKind::kManagedLeaf && context.has(Difference::kTemplateDefaultAllocation);
  const Resources cluster = has_defaults ? Resources::of(8192, scaled_amount(context.types, kVcores, 4))
                                         : context.scheduler.maximum_allocation;
  const auto check = [&](std::string_view name, std::size_t type, std::int64_t amount) {
    if (amount <= cluster[type]) return;
    const std::string cluster_key =
        type < kGpus ? fmt::format("yarn.scheduler.maximum-allocation-{}", type == kMemory ? "mb" : "vcores")
                     : fmt::format("yarn.resource-types.{}.maximum-allocation", context.types.name(type));
    own.refuse(name, fmt::format("the cluster's maximum allocation is {}", context.types.describe(type, cluster[type])),
               fmt::format("raise {} (in yarn-site.xml, if that file is missing here)", cluster_key));
  };
  const bool inherits = !context.has(Difference::kAllocationNotInherited);
  if (inherits && !own.text("maximum-allocation").value_or("").empty()) {
    const Resources maximum = read_allocation(own, "maximum-allocation", context.types);
    for (std::size_t type = 0; type < context.types.size(); ++type) check("maximum-allocation", type, maximum[type]);
    return maximum;
  }
  Resources maximum = inherits && parent != nullptr ? parent->maximum_allocation : cluster;
  for (const std::size_t type : {kMemory, kVcores}) {
    const std::string_view name = type == kMemory ? "maximum-allocation-mb" : "maximum-allocation-vcores";
    const int amount = own.int32(name, -1);
    if (amount == -1) continue;
    maximum[type] = scaled_amount(context.types, type, amount);
    check(name, type, maximum[type]);
  }
  return maximum;
}

void read_user_weights(const PropertyReader& own, const QueueConfig* parent, QueueConfig& queue) {
  constexpr std::string_view kSuffix = ".weight";
  queue.user_weights.clear();
  if (parent != nullptr) queue.user_weights = parent->user_weights;
  for (const std::string& name : own.names_after("user-settings.")) {
    const std::size_t suffix = name.find(kSuffix);
    if (suffix == std::string::npos || suffix == 0) continue;
    queue.user_weights[std::string{name}.erase(suffix, kSuffix.size())] = own.float32("user-settings." + name, 1);
  }
}

void check_user_weights(const QueueContext& context, const QueueConfig& queue) {
  const float largest = 100.0F / std::min(100.0F, queue.minimum_user_limit_percent);
  for (const auto& [user, weight] : queue.user_weights) {
    if (!(weight < 0 || weight > largest)) continue;
    const std::string name = fmt::format("user-settings.{}.weight", user);
    std::string path = queue.path;
    while (!context.queue(path).has(name) && path.find('.') != std::string::npos) path.resize(path.rfind('.'));
    context.queue(path).refuse(
        name,
        fmt::format("in {} a weight must be from 0 to {}, which is 100 over its minimum-user-limit-percent", queue.path,
                    largest),
        "lower the weight or that percentage");
  }
}

void read_preemption_switches(const QueueContext& context, const PropertyReader& own, const QueueConfig* parent,
                              QueueConfig& queue) {
  const PropertyReader& manager = context.manager();
  queue.preemption_disabled = !manager.boolean("scheduler.monitor.enable", false) ||
                              own.boolean("disable_preemption", parent != nullptr && parent->preemption_disabled);
  queue.intra_queue_preemption_opted_out =
      !manager.boolean("monitor.capacity.preemption.intra-queue-preemption.enabled", false) ||
      own.boolean("intra-queue-preemption.disable_preemption",
                  parent != nullptr && parent->intra_queue_preemption_opted_out);
  queue.intra_queue_preemption_disabled = queue.preemption_disabled || queue.intra_queue_preemption_opted_out;
}

LifetimeSettings read_lifetimes(const PropertyReader& own, const QueueConfig* parent) {
  LifetimeSettings lifetimes{own.int64("maximum-application-lifetime", -1),
                             own.int64("default-application-lifetime", -1)};
  lifetimes.default_is_set = lifetimes.default_s >= 0;
  if (parent == nullptr) return lifetimes;

  const LifetimeSettings& inherited = parent->lifetimes;
  if (lifetimes.maximum_s < 0) lifetimes.maximum_s = inherited.maximum_s;
  if (!lifetimes.default_is_set && inherited.default_is_set) {
    lifetimes.default_s = std::min(inherited.default_s, lifetimes.maximum_s);
    lifetimes.default_is_set = true;
  }
  if (lifetimes.maximum_s > 0 && lifetimes.default_s > lifetimes.maximum_s) {
    own.refuse("default-application-lifetime", fmt::format("the queue's maximum lifetime is {} s", lifetimes.maximum_s),
               "lower it, or raise maximum-application-lifetime");
  }
  if (lifetimes.default_s <= 0) lifetimes.default_s = lifetimes.maximum_s;
  return lifetimes;
}

void check_node_sorting_policy(const QueueContext& context, const PropertyReader& own) {
  constexpr std::string_view kName = "multi-node-sorting.policy";
  const PropertyReader& global = context.global();
  const PropertyReader& reader = own.has(kName) ? own : global;
  const std::string policy = reader.trimmed(kName);
  if (policy.empty()) return;
  const std::string class_name = fmt::format("{}.{}.class", kName, policy);
  if (global.trimmed(class_name).empty()) {
    reader.refuse(kName, "that policy has no class", fmt::format("set {}", global.key(class_name)));
  }
}

void read_parent_settings(const QueueContext& context, const PropertyReader& own, const QueueConfig* parent,
                          QueueConfig& queue) {
  queue.creates_dynamic_queues = queue.kind == QueueKind::kDynamic || enables_dynamic_queues(context, own);
  queue.queue_order = parent != nullptr ? parent->queue_order : QueueOrder::kUtilization;
  if (!own.has(kOrder)) return;
  const std::string order = own.trimmed(kOrder);
  if (order != "utilization" && order != "priority-utilization") {
    own.refuse(kOrder,
               fmt::format("{} is a parent, which orders queues by utilization or priority-utilization", queue.path),
               "remove it, and set fifo or fair on the leaf queues");
  }
  queue.queue_order = order == "utilization" ? QueueOrder::kUtilization : QueueOrder::kPriorityUtilization;
}

void read_app_order(const PropertyReader& own, QueueConfig& queue) {
  const std::string order = own.trimmed(kOrder, "fifo");
  const auto* known = std::ranges::find_if(kAppOrders, [&](const AppOrderName& each) {
    return order == each.name ||
           (order.starts_with(kOrderPackage) && order.substr(kOrderPackage.size()) == each.java_class);
  });
  if (known == kAppOrders.end()) {
    own.refuse(kOrder, fmt::format("{} is a leaf, and Hadoop has no such order of apps", queue.path),
               "use fifo or fair, in lower case");
  }
  queue.app_order = known->order;
  queue.size_based_weight =
      queue.app_order == AppOrder::kFair &&
      java::to_lower(own.text("ordering-policy.fair.enable-size-based-weight").value_or("")) == "true";
  queue.exclusive_partitions = own.list("ordering-policy.exclusive-enforced-partitions");
}

void read_user_limits(const QueueContext& context, const PropertyReader& own, QueueConfig& queue) {
  constexpr std::string_view kPercent = "minimum-user-limit-percent";
  const auto read = [&](std::string_view name, float otherwise) {
    if (!context.has(Difference::kNoGlobalUserLimits)) otherwise = context.global().float32(name, otherwise);
    return own.float32(name, otherwise);
  };
  queue.minimum_user_limit_percent = read(kPercent, 100);
  if (context.has(Difference::kNoFractionalUserPercent) && own.has(kPercent)) {
    queue.minimum_user_limit_percent = static_cast<float>(own.int32(kPercent, 100));
  }
  queue.user_limit_factor = read("user-limit-factor", 1);
  queue.has_no_user_ceiling = queue.user_limit_factor == -1 && !context.has(Difference::kNoUnlimitedFactor);
}

void read_parallel_limit(const QueueContext& context, const PropertyReader& own, QueueConfig& queue) {
  constexpr std::string_view kName = "max-parallel-apps";
  queue.max_parallel_apps = own.int32(kName, context.global().int32(kName, INT32_MAX));
  if (!java::parse_long(own.text(kName).value_or("0"))) {
    own.refuse(kName, "Hadoop takes only digits here", "remove the spaces around the number");
  }
}

void read_leaf_settings(const QueueContext& context, const PropertyReader& own, QueueConfig& queue) {
  constexpr std::string_view kMasterPercent = "maximum-am-resource-percent";
  read_app_order(own, queue);
  read_user_limits(context, own, queue);
  queue.max_master_fraction = own.float32(kMasterPercent, context.global().float32(kMasterPercent, 0.1F));
  queue.configured_max_apps = own.int32("maximum-applications", -1);
  queue.default_app_priority = own.int32("default-application-priority", 0);
  const std::int64_t lifetime_s = queue.lifetimes.default_s;
  queue.app_lifetime = lifetime_s > 0 && lifetime_s < kForever / 1000 ? lifetime_s * 1000 : kForever;
  queue.priority_grants = read_priority_grants(own, context.scheduler.max_app_priority);
  check_user_weights(context, queue);
}

std::optional<QueueState> read_queue_state(const PropertyReader& own) {
  const std::optional<std::string> text = own.text("state");
  if (!text) return {};
  const std::string state = java::to_lower(*text);
  if (state != "running" && state != "stopped") {
    own.refuse("state", "a queue's state is RUNNING or STOPPED", "write one of the two, without spaces around it");
  }
  return state == "running" ? QueueState::kRunning : QueueState::kStopped;
}

}  // namespace

bool enables_dynamic_queues(const QueueContext& context, const PropertyReader& own) {
  return !context.has(Difference::kNoFlexibleCreation) && own.boolean("auto-queue-creation-v2.enabled", false);
}

void read_queue_settings(const QueueContext& context, const PropertyReader& own, const QueueConfig* parent,
                         QueueConfig& queue) {
  const std::string default_acl = parent == nullptr ? "*" : " ";
  queue.submitters = AccessList{own.text("acl_submit_applications").value_or(default_acl)};
  queue.administrators = AccessList{own.text("acl_administer_queue").value_or(default_acl)};
  queue.configured_state = read_queue_state(own);
  queue.may_expire =
      queue.kind == QueueKind::kDynamic && own.boolean("auto-queue-creation-v2.queue-auto-removal.enable", true);
  read_labels(own, parent, queue);
  queue.maximum_allocation = read_maximum_allocation(context, own, parent, queue.kind);
  read_user_weights(own, parent, queue);
  read_preemption_switches(context, own, parent, queue);
  queue.priority = own.int32("priority", 0);
  check_node_sorting_policy(context, own);
  if (!context.has(Difference::kNoParallelLimit)) read_parallel_limit(context, own, queue);
  queue.lifetimes = read_lifetimes(own, parent);
  if (queue.is_leaf) {
    read_leaf_settings(context, own, queue);
  } else {
    read_parent_settings(context, own, parent, queue);
  }
}

}  // namespace fairway
