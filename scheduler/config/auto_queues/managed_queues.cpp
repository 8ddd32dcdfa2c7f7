#include "scheduler/config/auto_queues/managed_queues.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "scheduler/config/auto_queues/queue_templates.h"
#include "scheduler/config/properties/resource_text.h"
#include "scheduler/config/queues/capacity_settings.h"
#include "scheduler/resource/java_numbers.h"

namespace fairway {
namespace {

constexpr float kSlack = 0.001F;
constexpr std::string_view kRefuseExcess = "auto-create-child-queue.fail-on-exceeding-parent-capacity";

struct Change {
  QueueId leaf;
  LabelId label;
  bool activates;
};

/// Outside the legacy queue mode, the next resize deals out the template's capacity whether the leaf is active or not.
void copy_template_vectors(const QueueContext& context, const QueueConfig& parent, QueueConfig& leaf) {
  const PropertyReader reader = context.queue(managed_template_path(parent.path));
  for (const LabelId label : context.labels.configured_for(parent.path)) {
    const auto read = [&](std::string_view name, double percentage) {
      const std::string property = context.labels.property(label, name);
      return reader.has(property) ? read_capacity_vector(reader, property, context.types)
                                  : uniform_capacity(percentage, CapacityUnit::kPercentage);
    };
    LabelCapacity& entry = leaf.capacities.find_or_add(label);
    entry.minimum_vector = read("capacity", 0);
    entry.maximum_vector = read("maximum-capacity", 100).value_or(CapacityVector{});
  }
}

/// An inactive leaf has no maximum either, until the next resize restores it. Older releases leave it its maximum.
void apply(QueueTree& tree, const Change& change) {
  QueueConfig& leaf = tree.edit(change.leaf);
  QueueConfig& parent = tree.edit(leaf.parent);
  copy_template_vectors(tree.context(), parent, leaf);
  LabelCapacity& pattern = parent.leaf_template.find_or_add(change.label);
  LabelCapacity& entry = leaf.capacities.find_or_add(change.label);
  const Resources& total = tree.context().labels.total(change.label);

  entry.capacity = change.activates ? pattern.capacity : 0;
  entry.absolute_capacity = change.activates ? pattern.absolute_capacity : 0;
  entry.maximum_capacity = pattern.maximum_capacity;
  const bool has_maximum = change.activates || tree.context().has(Difference::kTemplateSizesOneQueue);
  entry.absolute_maximum_capacity = has_maximum ? pattern.absolute_maximum_capacity : 0;
  entry.guaranteed = leaf.uses_absolute_resources && entry.absolute_capacity > 0
                         ? pattern.configured_minimum
                         : Calculator::multiply(total, entry.absolute_capacity);
  entry.maximum = Calculator::multiply(total, entry.absolute_maximum_capacity);
  if (!change.activates) entry.configured_minimum = {};
  if (entry.is_active && !change.activates) leaf.capacities.find_or_add(kNoLabel).configured_minimum = {};
  if (entry.is_active != change.activates) {
    pattern.active_capacity += change.activates ? pattern.absolute_capacity : -pattern.absolute_capacity;
  }
  entry.is_active = change.activates;
  tree.publish(change.leaf);
}

void plan_label(const QueueTree& tree, const QueueConfig& parent, const LabelCapacity& pattern, const QueueLoad& load,
                std::vector<Change>& changes) {
  float freed = 0;
  std::vector<std::pair<Millis, QueueId>> waiting;
  for (const QueueId leaf : parent.children) {
    if (!tree.queues()[leaf].capacities.of(pattern.label).is_active) {
      if (const std::optional<Millis> since = load.oldest_submission(leaf)) waiting.emplace_back(*since, leaf);
    } else if (load.app_count(leaf) == 0) {
      changes.push_back({leaf, pattern.label, false});
      freed += pattern.absolute_capacity;
    }
  }
  if (!(pattern.absolute_capacity > 0)) return;
  const float available =
      parent.capacities.of(pattern.label).absolute_capacity - pattern.active_capacity + freed + kSlack;
  const int room = std::max(0, java_int(std::floor(available / pattern.absolute_capacity)));
  std::ranges::sort(waiting);
  waiting.resize(std::min(waiting.size(), static_cast<std::size_t>(room)));
  for (const auto& [since, leaf] : waiting) changes.push_back({leaf, pattern.label, true});
}

std::vector<Change> plan(const QueueTree& tree, const QueueConfig& parent, const QueueLoad& load) {
  std::vector<Change> changes;
  // Hadoop's monitor fails on a parent that also lists children of its own.
  if (!parent.children.empty() && tree.queues()[parent.children.front()].kind != QueueKind::kManagedLeaf)
    return changes;

  for (const LabelCapacity& pattern : parent.leaf_template) plan_label(tree, parent, pattern, load, changes);
  return changes;
}

void check_room(const QueueTree& tree, QueueId id) {
  constexpr std::string_view kMaxQueues = "auto-create-child-queue.max-queues";
  const QueueConfig& parent = tree.queues()[id];
  const PropertyReader own = tree.context().queue(parent.path);
  if (std::cmp_greater_equal(parent.all_children().size(), own.int32(kMaxQueues, 1000))) {
    throw InputError{own.origin(kMaxQueues), fmt::format("{} already has {} queues, all that {} allows", parent.path,
                                                         parent.all_children().size(), kMaxQueues)};
  }
  if (!refuses_excess_leaves(tree, id)) return;
  float held = 0;
  for (const QueueId leaf : parent.children) held += tree.queues()[leaf].capacities.of(kNoLabel).absolute_capacity;
  if (parent.leaf_template.of(kNoLabel).absolute_capacity + held > parent.capacities.of(kNoLabel).absolute_capacity) {
    throw InputError{own.origin(kRefuseExcess),
                     fmt::format("the {} queues of {} hold all of its capacity, and it has {}", parent.children.size(),
                                 parent.path, kRefuseExcess)};
  }
}

}  // namespace

bool refuses_excess_leaves(const QueueTree& tree, QueueId parent) {
  return tree.context().queue(tree.queues()[parent].path).boolean(kRefuseExcess, false);
}

void reset_managed_leaf(const QueueConfig& parent, QueueConfig& leaf) {
  for (const LabelCapacity& of_parent : parent.capacities) {
    // Whatever the label, Hadoop stores its maximum under the empty one.
    const float maximum = parent.leaf_template.of(of_parent.label).maximum_capacity;
    if (maximum < 0 || maximum > 1) {
      throw InputError{{},
                       fmt::format("the leaf-queue-template.maximum-capacity of {} is not from 0 to 100", parent.path)};
    }
    LabelCapacity& unlabelled = leaf.capacities.find_or_add(kNoLabel);
    unlabelled.maximum_capacity = maximum;
    unlabelled.absolute_maximum_capacity = parent.capacities.of(kNoLabel).absolute_maximum_capacity * maximum;
    unlabelled.maximum_vector = uniform_capacity(maximum * 100, CapacityUnit::kPercentage);

    LabelCapacity& entry = leaf.capacities.find_or_add(of_parent.label);
    entry.is_active = false;
    entry.capacity = entry.absolute_capacity = 0;
    entry.minimum_vector = uniform_capacity(0, CapacityUnit::kPercentage);
    entry.maximum_vector = uniform_capacity(entry.maximum_capacity * 100, CapacityUnit::kPercentage);
  }
}

QueueId add_managed_leaf(QueueTree& tree, QueueId parent, const std::string& name) {
  QueueConfig leaf = tree.make_queue(parent, name, QueueKind::kManagedLeaf, true);
  reset_managed_leaf(tree.queues()[parent], leaf);
  check_room(tree, parent);
  const QueueId id = tree.attach(std::move(leaf));

  QueueConfig& above = tree.edit(parent);
  update_absolute_fractions(tree.context(), &above.capacities, above.leaf_template);
  derive_template_fractions(tree.context(), above);
  for (const LabelCapacity& pattern : above.leaf_template) {
    const float available = above.capacities.of(pattern.label).absolute_capacity - pattern.active_capacity + kSlack;
    apply(tree, {id, pattern.label, available >= pattern.absolute_capacity});
  }
  return id;
}

void rebalance_managed_leaves(QueueTree& tree, QueueId parent, const QueueLoad& load,
                              const std::function<void(QueueId)>& before_change) {
  QueueConfig& queue = tree.edit(parent);
  update_absolute_fractions(tree.context(), &queue.capacities, queue.leaf_template);
  for (const Change& change : plan(tree, queue, load)) {
    before_change(change.leaf);
    apply(tree, change);
  }
}

}  // namespace fairway
