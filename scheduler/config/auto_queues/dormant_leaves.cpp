#include "scheduler/config/auto_queues/dormant_leaves.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "scheduler/config/auto_queues/managed_queues.h"
#include "scheduler/config/queues/sibling_rules.h"

namespace fairway {
namespace {

/// Outside the legacy mode, what one child is dealt depends on how each before it was rounded.
bool can_size_children_apart(const QueueTree& tree, QueueId id) {
  const QueueConfig& parent = tree.queues()[id];
  if (!tree.scheduler().legacy_queue_mode || parent.children.empty()) return false;
  if (parent.kind != QueueKind::kManagedParent) return children_have_weights(tree.queues(), parent);
  return tree.queues()[parent.all_children().front()].kind == QueueKind::kManagedLeaf &&
         !refuses_excess_leaves(tree, id);
}

bool may_sleep(const QueueConfig& parent, const QueueConfig& leaf) {
  const bool is_managed = leaf.kind == QueueKind::kManagedLeaf;
  if (!leaf.is_leaf || !(is_managed || leaf.kind == QueueKind::kDynamic)) return false;
  return std::ranges::all_of(parent.capacities, [&](const LabelCapacity& of_parent) {
    const LabelCapacity& entry = leaf.capacities.of(of_parent.label);
    return entry.configured_minimum.is_zero() && (is_managed ? entry.weight < 0 : entry.weight > kLeastWeights);
  });
}

std::vector<QueueId> rouse(QueueTree& tree, QueueId parent, const std::vector<QueueId>& leaves) {
  std::vector<QueueId> stale;
  for (const QueueId leaf : leaves) {
    const std::optional<std::int64_t> since = std::exchange(tree.edit(leaf).dormant_since, std::nullopt);
    if (since && *since != tree.queues()[parent].times_sized) stale.push_back(leaf);
  }
  tree.catch_up(stale);
  QueueConfig& family = tree.edit(parent);
  if (family.children.size() == family.children_with_dormant.size()) family.children_with_dormant.clear();
  return stale;
}

}  // namespace

std::vector<QueueId> put_to_sleep(QueueTree& tree, QueueId parent, const std::function<bool(QueueId)>& is_willing) {
  if (!can_size_children_apart(tree, parent)) return {};
  QueueConfig& family = tree.edit(parent);
  std::vector<QueueId> sleepers;
  std::ranges::copy_if(family.children, std::back_inserter(sleepers),
                       [&](QueueId child) { return may_sleep(family, tree.queues()[child]) && is_willing(child); });
  if (family.children_with_dormant.empty() && !sleepers.empty()) {
    family.children_with_dormant = family.children;
    std::uint32_t rank = 0;
    for (const QueueId child : family.children) tree.edit(child).sibling_rank = rank++;
  }
  for (const QueueId child : sleepers) tree.edit(child).dormant_since = family.times_sized;
  std::erase_if(family.children, [&](QueueId child) { return tree.queues()[child].dormant_since.has_value(); });
  return sleepers;
}

std::vector<QueueId> wake_leaf(QueueTree& tree, QueueId leaf) {
  const QueueId parent = tree.queues()[leaf].parent;
  std::vector<QueueId>& siblings = tree.edit(parent).children;
  const auto rank_of = [&](QueueId child) { return tree.queues()[child].sibling_rank; };
  siblings.insert(std::ranges::upper_bound(siblings, rank_of(leaf), {}, rank_of), leaf);
  return rouse(tree, parent, {leaf});
}

std::vector<QueueId> wake_leaves_of(QueueTree& tree, QueueId parent) {
  QueueConfig& family = tree.edit(parent);
  family.children = family.all_children();
  return rouse(tree, parent, family.children);
}

}  // namespace fairway
