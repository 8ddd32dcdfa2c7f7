#include "scheduler/capacity/lifecycle/queue_updates.h"

#include <utility>

#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/limits/limit_variants.h"
#include "scheduler/capacity/limits/master_limits.h"
#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/skipping/blocked_queues.h"
#include "scheduler/capacity/state/users.h"
#include "scheduler/config/properties/property_reader.h"

namespace fairway::capacity {
namespace {

void mirror_settings(State& state) {
  state.config = state.tree.scheduler();
  state.calculator = AmountCalculator{state.config.calculator};
  state.measure_cluster();
  state.has_labels = state.partition_count() > 1;
  const PropertyReader properties{*state.tree.context().properties, "yarn."};
  state.masters_may_borrow_labels =
      !state.has(Difference::kMastersNeverBorrowLabels) &&
      properties.boolean("resourcemanager.node-labels.am.allow-non-exclusive-allocation", false);
  for (const Partition& partition : state.ledger.partitions()) {
    state.has_shared_labels = state.has_shared_labels || partition.shared;
  }
}

void mirror(State& state, Queue& queue, const QueueConfig& config) {
  queue.config = &config;
  queue.parent = config.parent == kNoId ? nullptr : &state.queues[config.parent];
  queue.accounts.resize(state.partition_count());
  for (PartitionId partition = 0; partition < queue.accounts.size(); ++partition) {
    queue.accounts[partition].maximum = config.shares[partition].maximum;
    queue.accounts[partition].accessible = config.shares[partition].accessible;
  }
  if (config.is_leaf && !queue.leaf) {
    queue.leaf = std::make_unique<Leaf>();
    queue.leaf->order = config.app_order;
    queue.leaf->accounts.resize(state.partition_count());
  }
  if (!queue.leaf) return;
  if (has_variants(state, queue)) state.variants->resize(queue);
  set_user_ceiling(state, queue);
}

QueueSummary summary_of(const State& state, const Queue& queue) {
  const QueueConfig& config = *queue.config;
  QueueSummary summary{.path = config.path,
                       .parent = config.parent,
                       .is_leaf = config.is_leaf,
                       .live = config.live,
                       .max_apps = config.max_apps,
                       .max_apps_per_user = config.max_apps_per_user};
  for (PartitionId partition = 0; partition < state.partition_count(); ++partition) {
    const QueueShare& share = queue.share(partition);
    summary.shares.push_back(
        {share.guaranteed, share.maximum, queue.leaf ? master_limit(state, queue, partition) : Amounts{}});
  }
  return summary;
}

void recompute_leaf(State& state, Queue& queue, const Amounts& allowed) {
  unblock(state, queue);
  Leaf& leaf = *queue.leaf;
  leaf.last_limit = allowed;
  leaf.sees_whole_cluster = false;
  recount_usage_ratios(state, leaf);
  admit_waiting_apps(state, queue);
  ++leaf.users_version;
  for (AppState* app : leaf.admitted) {
    if (!app->user->is_present) continue;
    app->was_examined = true;
    refresh_user_limit(leaf, kDefaultPartition, Mode::kOwnLabel);
    for (AskState* ask : app->open_asks) ask->cannot_starve_before = {};
  }
}

}  // namespace

void mirror_queues(State& state) {
  unblock_all(state);
  mirror_settings(state);
  const std::vector<QueueConfig>& configs = state.tree.queues();
  state.queues.resize(configs.size());
  for (QueueId id = 0; id < configs.size(); ++id) {
    state.queues[id].id = id;
    mirror(state, state.queues[id], configs[id]);
  }
  rank_queues(state);
  state.note_change();
}

std::vector<QueueId> subtree_of(const State& state, QueueId top) {
  std::vector<QueueId> subtree{top};
  for (std::size_t next = 0; next < subtree.size(); ++next) {
    const std::vector<QueueId>& children = state.tree.queues()[subtree[next]].children;
    subtree.insert(subtree.end(), children.begin(), children.end());
  }
  return subtree;
}

void mirror_subtree(State& state, std::span<const QueueId> subtree) {
  const std::vector<QueueConfig>& configs = state.tree.queues();
  // A tree that has outgrown its storage has moved every config.
  if (state.root().config != configs.data()) return mirror_queues(state);
  state.queues.resize(configs.size());
  unblock_subtree(state, subtree);
  for (const QueueId id : subtree) {
    state.queues[id].id = id;
    mirror(state, state.queues[id], configs[id]);
  }
  rank_subtree(state, subtree);
  state.note_change();
}

void recompute_leaves(State& state, Queue& top, const Amounts& allowed) {
  if (top.leaf) {
    recompute_leaf(state, top, allowed);
    return;
  }
  top.room_at_sizing = room_for_children(state, top, kDefaultPartition, allowed);
  for (const QueueId id : top.config->children) {
    Queue& child = state.queues[id];
    recompute_leaves(state, child, allowance_of(state, child, kDefaultPartition, top.room_at_sizing));
  }
}

void repeat_last_sizing(State& state, Queue& leaf) {
  mirror(state, leaf, *leaf.config);
  recompute_leaf(state, leaf, allowance_of(state, leaf, kDefaultPartition, leaf.parent->room_at_sizing));
}

void publish_queues(State& state) {
  std::vector<QueueSummary> summaries;
  summaries.reserve(state.queues.size());
  for (const Queue& queue : state.queues) summaries.push_back(summary_of(state, queue));
  state.ledger.publish_queues(std::move(summaries));
}

void publish_queues(State& state, std::span<const QueueId> changed) {
  std::vector<std::pair<QueueId, QueueSummary>> summaries;
  summaries.reserve(changed.size());
  for (const QueueId id : changed) summaries.emplace_back(id, summary_of(state, state.queues[id]));
  state.ledger.publish_changed_queues(summaries);
}

void follow_cluster_size(State& state) {
  state.tree.resize(state.ledger.partitions());
  mirror_queues(state);
  recompute_leaves(state, state.root(), state.ledger.total());
  publish_queues(state);
}

}  // namespace fairway::capacity
