#include "scheduler/capacity/lifecycle/queue_updates.h"

#include <utility>

#include "scheduler/capacity/allocation/queue_order.h"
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
  state.calculator = state.config.calculator;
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
}

void recompute_leaf(State& state, Queue& queue, const Resources& allowed) {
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

void recompute_leaves(State& state, Queue& top, const Resources& allowed) {
  if (top.leaf) {
    recompute_leaf(state, top, allowed);
    return;
  }
  const Resources room = room_for_children(state, top, kDefaultPartition, allowed);
  for (const QueueId id : top.config->children) {
    Queue& child = state.queues[id];
    recompute_leaves(state, child, allowance_of(state, child, kDefaultPartition, room));
  }
}

void publish_queues(State& state) {
  std::vector<QueueSummary> summaries;
  summaries.reserve(state.queues.size());
  for (const Queue& queue : state.queues) {
    const QueueConfig& config = *queue.config;
    summaries.push_back({.path = config.path,
                         .parent = config.parent,
                         .is_leaf = config.is_leaf,
                         .live = config.live,
                         .max_apps = config.max_apps,
                         .max_apps_per_user = config.max_apps_per_user});
    for (PartitionId partition = 0; partition < state.partition_count(); ++partition) {
      const QueueShare& share = queue.share(partition);
      summaries.back().shares.push_back(
          {share.guaranteed, share.maximum, queue.leaf ? master_limit(state, queue, partition) : Resources{}});
    }
  }
  state.ledger.publish_queues(std::move(summaries));
}

void follow_cluster_size(State& state) {
  state.tree.resize(state.ledger.partitions());
  mirror_queues(state);
  recompute_leaves(state, state.root(), state.ledger.total());
  publish_queues(state);
}

}  // namespace fairway::capacity
