#include "scheduler/config/admission/mapping_targets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scheduler/config/properties/java_text.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {
namespace {

constexpr std::array<std::string_view, 6> kVariables{"%user",        "%primary_group", "%secondary_group",
                                                     "%application", "%specified",     "%default"};

/// With its first part, which may be a short name, spelt from the root.
MappingTarget from_root(const QueueTree& tree, std::string_view name) {
  const std::string_view first = name.substr(0, name.find('.'));
  const std::optional<QueueId> start = tree.find(first);
  if (!start) return {.problem = describe_missing_queue(tree, first)};
  return {.path = tree.queues()[*start].path + std::string{name.substr(first.size())}};
}

const QueueConfig* find_queue(const QueueTree& tree, std::string_view path) {
  const std::optional<QueueId> id = tree.find(path);
  return id ? &tree.queues()[*id] : nullptr;
}

bool creates_children(const QueueConfig* queue) {
  return queue != nullptr && (queue->kind == QueueKind::kManagedParent || queue->creates_dynamic_queues);
}

/// The rules look two levels up, whatever `maximum-queue-depth` allows.
bool can_be_created(const QueueTree& tree, std::string_view path) {
  if (const QueueConfig* parent = find_queue(tree, parent_of(path))) return creates_children(parent);
  const QueueConfig* grandparent = find_queue(tree, parent_of(parent_of(path)));
  return grandparent != nullptr && grandparent->creates_dynamic_queues;
}

std::string describe_uncreatable(std::string_view path) {
  return fmt::format("there is no queue {}, and {} does not create queues", path, parent_of(path));
}

}  // namespace

std::string describe_missing_queue(const QueueTree& tree, std::string_view name) {
  return tree.is_ambiguous(name) ? fmt::format("several queues are called {}, so it takes a full path", name)
                                 : fmt::format("there is no queue {}", name);
}

std::string problem_with_path(const QueueTree& tree, std::string_view name) {
  if (!tree.context().has(Difference::kNoQueuePaths) || parent_of(name).empty()) return {};
  return fmt::format("Hadoop {} knows a queue by its last name alone, so {} must be written {}",
                     tree.scheduler().release.name(), name, last_part_of(name));
}

MappingTarget resolve_target(const QueueTree& tree, std::string_view name, bool may_create) {
  if (has_empty_part(name)) return {.problem = fmt::format("the path '{}' has an empty part", name)};
  MappingTarget target = from_root(tree, name);
  if (!target.problem.empty()) return target;
  if (const QueueConfig* queue = find_queue(tree, target.path)) {
    if (!queue->is_leaf) target.problem = fmt::format("{} is not a leaf queue", target.path);
  } else if (!can_be_created(tree, target.path)) {
    target.problem = describe_uncreatable(target.path);
  } else if (!may_create) {
    target.problem = fmt::format("there is no queue {}, and the rule may not create it", target.path);
  }
  return target;
}

std::string problem_with_pattern(const QueueTree& tree, const std::string& pattern) {
  const std::vector<std::string> parts = java::split(pattern, '.');
  const auto variable = std::ranges::find_first_of(parts, kVariables);
  std::string fixed;
  for (auto part = parts.begin(); part != variable; ++part) fixed += (part == parts.begin() ? "" : ".") + *part;
  if (variable == parts.end()) return resolve_target(tree, fixed, true).problem;
  if (variable == parts.begin()) return {};
  if (has_empty_part(fixed)) return fmt::format("the path '{}' has an empty part", pattern);

  const MappingTarget above = from_root(tree, fixed);
  if (!above.problem.empty()) return above.problem;
  if (const QueueConfig* queue = find_queue(tree, above.path)) {
    return queue->is_leaf ? fmt::format("{} is a leaf, which has no queues under it", above.path) : "";
  }
  return creates_children(find_queue(tree, parent_of(above.path))) ? "" : describe_uncreatable(above.path);
}

}  // namespace fairway
