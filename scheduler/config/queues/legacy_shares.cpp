#include <cmath>
#include <span>

#include "scheduler/config/queues/capacity_settings.h"
#include "scheduler/config/queues/queue_shares.h"
#include "scheduler/config/queues/sibling_rules.h"
#include "scheduler/resource/java_numbers.h"

namespace fairway {
namespace {

/// While some children are dormant, only the new ones are added.
void sum_child_weights(const std::vector<QueueConfig>& queues, QueueConfig& parent) {
  const std::vector<QueueId>& children = parent.all_children();
  const std::size_t first = parent.children_with_dormant.empty() ? 0 : parent.children_weighed;
  for (LabelCapacity& entry : parent.capacities) {
    if (first == 0) entry.child_weights = 0;
    for (const QueueId child : std::span{children}.subspan(first)) {
      entry.child_weights += std::max(0.0F, queues[child].capacities.of(entry.label).weight);
    }
  }
  parent.children_weighed = children.size();
}

void size_from_amounts(const QueueContext& context, const LabelCapacity& parent, LabelCapacity& entry) {
  const Calculator& calculator = context.scheduler.calculator;
  entry.guaranteed = entry.configured_minimum;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (const std::optional<float> scale = parent.child_scale[type]) {
      entry.guaranteed[type] = java_long(static_cast<float>(entry.guaranteed[type]) * *scale);
    }
  }
  entry.maximum = parent.configured_maximum.is_zero() ? parent.maximum : parent.configured_maximum;
  if (!entry.configured_maximum.is_zero()) {
    entry.maximum = calculator.min(context.labels.total(entry.label), entry.configured_maximum, entry.maximum);
  }
  derive_fractions(calculator, context.labels.cluster(), parent, entry);
  entry.absolute_capacity = entry.capacity * parent.absolute_capacity;
  entry.absolute_maximum_capacity = entry.maximum_capacity * parent.absolute_maximum_capacity;
  if (context.has(Difference::kAbsoluteShareDivided)) {
    entry.absolute_capacity = entry.capacity / parent.absolute_capacity;
    entry.absolute_maximum_capacity = entry.maximum_capacity / parent.absolute_maximum_capacity;
  }
}

/// When the children's amounts exceed the parent's, every type is scaled to fit exactly, even one that had room.
void set_child_scale(const QueueContext& context, const std::vector<QueueConfig>& queues, const QueueConfig& parent,
                     LabelCapacity& entry) {
  Resources wanted;
  for (const QueueId child : parent.children) wanted += queues[child].capacities.of(entry.label).configured_minimum;
  entry.child_scale = {};
  if (parent.parent == kNoId && entry.guaranteed.is_zero()) return;
  if (context.scheduler.calculator.compare(context.labels.cluster(), entry.guaranteed, wanted) >= 0) return;
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (wanted[type] != 0) {
      entry.child_scale[type] = static_cast<float>(entry.guaranteed[type]) / static_cast<float>(wanted[type]);
    }
  }
}

}  // namespace

void normalize_child_weights(std::vector<QueueConfig>& queues, QueueConfig& parent, std::span<const QueueId> children) {
  for (const QueueId child : children) {
    if (queues[child].kind != QueueKind::kDynamic) continue;
    for (const LabelCapacity& of_parent : parent.capacities) {
      LabelCapacity& entry = queues[child].capacities.find_or_add(of_parent.label);
      if (entry.weight == kNoWeight) entry.weight = 1;
    }
  }
  if (!children_have_weights(queues, parent)) return;
  sum_child_weights(queues, parent);
  for (const LabelCapacity& of_parent : parent.capacities) {
    if (!(of_parent.child_weights > kLeastWeights)) continue;
    for (const QueueId child : children) {
      if (LabelCapacity* entry = queues[child].capacities.find(of_parent.label))
        entry->normalized_weight = entry->weight / of_parent.child_weights;
    }
  }
}

void derive_fractions(const Calculator& calculator, const Resources& total, const LabelCapacity& parent,
                      LabelCapacity& entry) {
  const auto fraction = [&](const Resources& part, const Resources& whole) {
    const float quotient = calculator.divide(total, part, whole);
    return std::isinf(quotient) ? 0 : quotient;
  };
  entry.capacity = fraction(entry.guaranteed, parent.guaranteed);
  entry.maximum_capacity = fraction(entry.maximum, parent.maximum);
}

void update_legacy_shares(const QueueContext& context, std::vector<QueueConfig>& queues, QueueId id) {
  QueueConfig& queue = queues[id];
  const LabelCapacities* parent = id == kRootQueue ? nullptr : &queues[queue.parent].capacities;
  update_absolute_fractions(context, parent, queue.capacities);
  if (!queue.is_leaf) normalize_child_weights(queues, queue, queue.children);
  for (LabelCapacity& entry : queue.capacities) {
    if (!entry.configured) continue;
    const Resources& total = context.labels.total(entry.label);
    if (parent == nullptr) {
      entry.guaranteed = entry.maximum = total;
    } else if (queue.uses_absolute_resources) {
      size_from_amounts(context, parent->of(entry.label), entry);
    } else {
      entry.guaranteed = Calculator::multiply(total, entry.absolute_capacity);
      entry.maximum = Calculator::multiply(total, entry.absolute_maximum_capacity);
    }
    if (!queue.is_leaf) set_child_scale(context, queues, queue, entry);
  }
}

}  // namespace fairway
