#include "scheduler/config/auto_queues/auto_queues.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scheduler/config/admission/mapping_targets.h"
#include "scheduler/config/auto_queues/managed_queues.h"
#include "scheduler/config/auto_queues/queue_templates.h"
#include "scheduler/config/queues/queue_path.h"
#include "scheduler/config/queues/sibling_rules.h"

namespace fairway {
namespace {

/// Outside the legacy queue mode Hadoop starts one level higher.
void resize_family(QueueTree& tree, QueueId parent, const SubtreeResized& resized) {
  const QueueId top =
      tree.scheduler().legacy_queue_mode || parent == kRootQueue ? parent : tree.queues()[parent].parent;
  tree.update_shares(top);
  resized(top);
}

QueueId add_dynamic_queue(QueueTree& tree, QueueId parent, std::string_view name, bool is_leaf) {
  constexpr std::string_view kMaxQueues = "auto-queue-creation-v2.max-queues";
  const QueueConfig& above = tree.queues()[parent];
  const std::string path = above.path;
  const Properties overrides = template_overrides(tree.context(), parent_of(path), above);
  const PropertyReader own = PropertyReader::of_queue(*tree.context().properties, path, &overrides);
  if (std::cmp_greater_equal(above.all_children().size(), own.int32(kMaxQueues, 1000))) {
    throw InputError{own.origin(kMaxQueues), fmt::format("{} already has {} queues, all that {} allows", path,
                                                         above.all_children().size(), kMaxQueues)};
  }
  if (tree.scheduler().legacy_queue_mode && !children_have_weights(tree.queues(), above)) {
    throw InputError{own.origin("queues"),
                     fmt::format("the children of {} do not all give their capacities as weights", path)};
  }
  QueueConfig queue = tree.make_queue(parent, std::string{name}, QueueKind::kDynamic, is_leaf);
  if (tree.scheduler().legacy_queue_mode && std::ranges::any_of(queue.capacities, [](const LabelCapacity& entry) {
        return entry.capacity > 0 || entry.is_absolute;
      })) {
    throw InputError{{}, fmt::format("the template of {} must give its capacity as a weight", path)};
  }
  return tree.attach(std::move(queue));
}

}  // namespace

std::vector<std::string_view> missing_parents(const QueueTree& tree, std::string_view path) {
  std::string_view candidate = parent_of(path);
  if (tree.is_ambiguous(candidate)) throw InputError{{}, describe_missing_queue(tree, candidate)};
  std::vector<std::string_view> missing;
  std::optional<QueueId> existing;
  for (int depth = 1; !candidate.empty(); ++depth, candidate = parent_of(candidate)) {
    const std::optional<QueueId> found = tree.find(candidate);
    if (!existing) existing = found;
    if (!existing) missing.push_back(candidate);
    if (!existing || !found || tree.queues()[*found].kind == QueueKind::kDynamic) continue;

    const QueueConfig& parent = tree.queues()[*existing];
    if (!parent.creates_dynamic_queues || parent.kind == QueueKind::kManagedParent) {
      throw InputError{{}, fmt::format("{} does not have auto-queue-creation-v2.enabled", parent.path)};
    }
    const int deepest = std::min(max_dynamic_depth(tree.context(), tree.queues()[*found].path), QueueTree::kMaxDepth);
    if (depth > deepest) {
      throw InputError{
          {},
          fmt::format("it would be {} levels below {}, where auto-queue-creation-v2.maximum-queue-depth allows {}",
                      depth, candidate, deepest)};
    }
    std::ranges::reverse(missing);
    return missing;
  }
  throw InputError{{}, describe_missing_queue(tree, path.substr(0, path.find('.')))};
}

QueueId create_queue(QueueTree& tree, std::string_view path, Millis now, const SubtreeResized& resized) {
  if (const std::optional<QueueId> parent = tree.find(parent_of(path));
      parent && tree.queues()[*parent].kind == QueueKind::kManagedParent) {
    const QueueId leaf = add_managed_leaf(tree, *parent, std::string{last_part_of(path)});
    if (tree.context().has(Difference::kTemplateSizesOneQueue)) {
      tree.update_app_limits(tree.edit(leaf));
      resized(leaf);
    } else {
      resize_family(tree, *parent, resized);
    }
    return leaf;
  }
  std::vector<std::string_view> paths = missing_parents(tree, path);
  paths.push_back(path);
  QueueId last = tree.find(parent_of(paths.front())).value_or(kRootQueue);
  for (const std::string_view next : paths) {
    const QueueId parent = last;
    last = add_dynamic_queue(tree, parent, last_part_of(next), next == path);
    tree.edit(parent).last_submission = now;
    resize_family(tree, parent, resized);
  }
  return last;
}

void delete_dynamic_queue(QueueTree& tree, QueueId id, const SubtreeResized& resized) {
  tree.detach(id);
  resize_family(tree, tree.queues()[id].parent, resized);
}

}  // namespace fairway
