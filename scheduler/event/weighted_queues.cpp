#include "scheduler/event/weighted_queues.h"

#include <fmt/format.h>

#include <algorithm>

#include "scheduler/config/admission/app_placement.h"
#include "scheduler/config/admission/request_check.h"
#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/queues/queue_refresh.h"

namespace fairway {
namespace {

constexpr float kLargestWeight = 10'000;

/// The queue's `weight`, or else its capacity, in Hadoop's notation for weights.
Property weight_of(const PropertyReader& queue) {
  if (queue.has("weight")) {
    const std::optional<float> weight = java::parse_float(queue.trimmed("weight"));
    if (!weight || !(*weight >= 0 && *weight <= kLargestWeight)) {
      queue.refuse("weight", fmt::format("a weight must be a number from 0 to {}", kLargestWeight));
    }
    return {queue.trimmed("weight") + "w", queue.origin("weight")};
  }
  const std::string capacity = queue.trimmed("capacity", "1");
  return {java::parse_float(capacity) ? capacity + "w" : capacity, queue.origin("capacity")};
}

/// Siblings become weighted if one has a `weight`, or none has a capacity.
Properties with_weights(const Properties& properties) {
  Properties changed = properties;
  for (const auto& entry : properties.entries()) {
    std::string_view parent = entry.first;
    if (!parent.starts_with(kCapacityPrefix) || !parent.ends_with(".queues")) continue;
    parent = parent.substr(0, parent.rfind('.')).substr(std::min(parent.rfind('.'), kCapacityPrefix.size()));
    std::vector<PropertyReader> children;
    for (const std::string& name : PropertyReader{properties}.list(entry.first)) {
      children.push_back(PropertyReader::of_queue(properties, fmt::format("{}.{}", parent, name)));
    }
    const auto some_have = [&](std::string_view name) {
      return std::ranges::any_of(children, [&](const PropertyReader& child) { return child.has(name); });
    };
    if (!some_have("weight") && some_have("capacity")) continue;
    for (const PropertyReader& child : children) {
      Property weight = weight_of(child);
      changed.set(child.key("capacity"), std::move(weight.value), std::move(weight.origin));
    }
  }
  return changed;
}

/// Hadoop truncates a `float`, so that 70 % of 10 is 6.
Resources part_of(const Resources& total, float fraction) {
  Resources part;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    const double amount = static_cast<double>(total[type]) * std::clamp<double>(fraction * (1 + 3e-7), 0, 1);
    part[type] = static_cast<std::int64_t>(amount);
  }
  return part;
}

}  // namespace

WeightedQueues::WeightedQueues(const PolicySetup& setup)
    : ledger_{setup.ledger},
      groups_{setup.groups},
      tree_{with_weights(setup.properties), ledger_.types(), ledger_.partitions()} {}

double WeightedQueues::weight(QueueId id, PartitionId partition) const {
  const QueueConfig& queue = (*this)[id];
  // Siblings from one template are alike, though Hadoop has capacity for only some at a time.
  if (id == kRootQueue || queue.kind == QueueKind::kManagedLeaf) return 1;
  const QueueShare& share = queue.shares[partition];
  const bool parent_has_some = (*this)[queue.parent].shares[partition].absolute_capacity > 0;
  return parent_has_some ? share.absolute_capacity : std::max(share.capacity, share.weight);
}

QueueSummary::Share WeightedQueues::share_of(const QueueConfig& queue, PartitionId partition) const {
  const Partition& nodes = ledger_.partitions()[partition];
  const QueueShare& share = queue.shares[partition];
  QueueSummary::Share result{part_of(nodes.total, share.absolute_capacity), nodes.total};
  if (queue.parent == kNoId) return {nodes.total, nodes.total};
  if (queue.kind == QueueKind::kManagedLeaf) {
    const QueueConfig& parent = (*this)[queue.parent];
    const auto siblings = static_cast<float>(std::max<std::size_t>(1, parent.children.size()));
    result.guaranteed = part_of(nodes.total, parent.shares[partition].absolute_capacity / siblings);
  }
  const std::string prefix = nodes.label.empty() ? "" : fmt::format("accessible-node-labels.{}.", nodes.label);
  const std::string maximum = tree_.context().queue(queue.path).trimmed(prefix + "maximum-capacity");
  if (maximum.starts_with('[')) {
    // A type that the list leaves out has no limit.
    const bool is_amount = !share.configured_maximum.is_zero();
    for (std::size_t type = 0; type < ledger_.types().size(); ++type) {
      if (maximum.find(type == kMemory ? "memory" : ledger_.types().name(type)) == std::string::npos) continue;
      result.maximum[type] = std::min(nodes.total[type], (is_amount ? share.configured_maximum : share.maximum)[type]);
    }
  } else if (!queue.uses_absolute_resources && share.absolute_maximum_capacity > 0) {
    result.maximum = part_of(nodes.total, share.absolute_maximum_capacity);
  } else if (java::parse_float(maximum) == 0.0F) {
    result.maximum = {};
  }
  return result;
}

std::vector<QueueSummary> WeightedQueues::summarise() {
  tree_.resize(ledger_.partitions());
  std::vector<QueueSummary> summaries;
  for (const QueueConfig& queue : tree_.queues()) {
    QueueSummary& summary = summaries.emplace_back(QueueSummary{queue.path, queue.parent, queue.is_leaf, queue.live});
    for (PartitionId partition = 0; partition < ledger_.partitions().size(); ++partition) {
      summary.shares.push_back(share_of(queue, partition));
    }
  }
  return summaries;
}

std::optional<std::string> WeightedQueues::reconfigure(const Properties& properties) {
  try {
    const std::optional<Diagnostic> refusal = refresh_queues(tree_, with_weights(properties), *this);
    return refusal ? std::optional{refusal->cause} : std::nullopt;
  } catch (const InputError& error) {
    return error.diagnostic().cause;
  }
}

Admission WeightedQueues::admit(const Submission& submission) {
  // The master is checked like any other ask, and not against Hadoop's maximum allocation.
  Submission unmanaged = submission;
  unmanaged.master.reset();
  AppPlacement placed = place_app(tree_, unmanaged, {groups_, {}, ledger_.now(), [](QueueId) {}});
  if (placed.refusal) return {.refusal = std::move(placed.refusal)};
  if (const QueueConfig& leaf = (*this)[placed.leaf]; leaf.state != QueueState::kRunning) {
    return {.refusal = Reason{Cause::kQueueStopped, leaf.path + " is stopped", placed.leaf}};
  }
  count_app(placed.leaf, 1);
  return {placed.leaf, placed.lifetime};
}

void WeightedQueues::count_app(QueueId leaf, int change) {
  apps_.resize(size());
  for (QueueId queue = leaf; queue != kNoId; queue = (*this)[queue].parent) apps_[queue] += change;
}

std::variant<PartitionId, Reason> WeightedQueues::partition_of(const App& app, StageIndex stage) const {
  const std::string label = app.ask(stage).request->label.value_or(
      app.submission->label.value_or((*this)[app.queue].default_label.value_or("")));
  if (label.empty()) return kDefaultPartition;
  if (auto refusal = check_request(tree_, app.queue, "it", {}, label, {})) return *std::move(refusal);
  return ledger_.find_partition(label).value_or(kDefaultPartition);
}

}  // namespace fairway
