#include "scheduler/config/admission/first_match_mapping.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "scheduler/config/admission/mapping_targets.h"
#include "scheduler/config/queues/queue_path.h"

namespace fairway {
namespace {

bool names_a_group(std::string_view part) { return part == "%primary_group" || part == "%secondary_group"; }

/// The value of a variable for one app; any other text stands for itself.
std::string value_of(const QueueTree& tree, std::string_view part, const Submission& submission,
                     std::span<const std::string> groups) {
  if (part == "%user") return submission.user;
  if (part == "%application") return submission.name;
  if (!names_a_group(part)) return std::string{part};
  if (groups.empty()) return {};
  if (part == "%primary_group") return groups.front();
  const auto named = std::find_if(groups.begin() + 1, groups.end(),
                                  [&](const std::string& group) { return tree.find(group).has_value(); });
  return named == groups.end() ? "" : *named;
}

/// UserGroupMappingPlacementRule.getPlacementContext. The app then looks for its leaf by the last name alone.
Mapping place_by(const QueueTree& tree, const std::string& parent_name, const std::string& leaf_name) {
  const std::optional<QueueId> leaf = tree.find(leaf_name);
  if (parent_name.empty()) {
    const bool must_exist = tree.is_ambiguous(leaf_name) || tree.context().has(Difference::kNoQueuePaths);
    if (!leaf && must_exist)
      return {.refusal = "a mapping sends it to " + leaf_name + ", but " + describe_missing_queue(tree, leaf_name)};
    return leaf ? Mapping{.path = tree.queues()[*leaf].path} : Mapping{};
  }
  const std::optional<QueueId> parent = tree.find(parent_name);
  if (!parent) return {};
  const std::string path = fmt::format("{}.{}", tree.queues()[*parent].path, leaf_name);
  if (tree.queues()[*parent].kind != QueueKind::kManagedParent && !tree.find(path)) return {};
  if (!leaf) return {.path = path};
  const QueueConfig& found = tree.queues()[*leaf];
  if (found.kind == QueueKind::kManagedLeaf && found.parent != *parent) {
    return {.refusal = fmt::format("a mapping sends it to {}, but {} has that name already", path, found.path)};
  }
  return {.path = found.path};
}

}  // namespace

/// UserGroupMappingPlacementRule.initialize
std::string problem_with_first_match(const QueueTree& tree, const MappingRule& rule) {
  const std::string_view parent_name = parent_of(rule.target);
  const bool is_fixed = last_part_of(rule.target).find('%') == std::string_view::npos;
  if (const std::optional<QueueId> queue = is_fixed ? tree.find(rule.target) : std::nullopt) {
    return tree.queues()[*queue].is_leaf ? "" : fmt::format("{} is not a leaf queue", rule.target);
  }
  if (parent_name.empty()) return is_fixed ? describe_missing_queue(tree, rule.target) : "";
  if (names_a_group(parent_name) && !tree.context().has(Difference::kNoQueuePaths)) return {};
  if (std::string problem = problem_with_path(tree, parent_name); !problem.empty()) return problem;
  const std::optional<QueueId> parent = tree.find(parent_name);
  if (!parent) return describe_missing_queue(tree, parent_name);
  if (tree.queues()[*parent].kind == QueueKind::kManagedParent) return {};
  return fmt::format("Hadoop {} needs auto-create-child-queue.enabled on {} for that", tree.scheduler().release.name(),
                     tree.queues()[*parent].path);
}

/// UserGroupMappingPlacementRule.getPlacementForApp, and the same of AppNameMappingPlacementRule.
Mapping map_by_first_match(const QueueTree& tree, const Submission& submission, std::span<const std::string> groups) {
  const MappingRules& mappings = tree.context().mappings;
  std::optional<bool> plugin_that_passed;
  for (const MappingRule* rule : rules_for(mappings, submission.user, groups, submission.name)) {
    const bool is_by_app = rule->match == MappingRule::Match::kApplication;
    const bool names_a_variable =
        rule->match != MappingRule::Match::kEveryone && rule->pattern.find('%') != std::string::npos;
    if (plugin_that_passed == is_by_app || (names_a_variable && rule->pattern != "%application")) continue;
    plugin_that_passed = is_by_app;
    const std::string leaf_name = value_of(tree, last_part_of(rule->target), submission, groups);
    const std::string parent_name = value_of(tree, parent_of(rule->target), submission, groups);
    if (leaf_name.empty() || (parent_name.empty() && !parent_of(rule->target).empty())) continue;
    if (submission.queue != "default" && submission.queue != leaf_name && !mappings.override_named_queue) continue;
    if (rule->target.find('%') == std::string::npos && tree.find(rule->target)) {
      if (std::string problem = problem_with_path(tree, rule->target); !problem.empty()) return {.refusal = problem};
    }
    if (Mapping mapping = place_by(tree, parent_name, leaf_name); mapping.path || mapping.refusal) return mapping;
  }
  return {};
}

}  // namespace fairway
