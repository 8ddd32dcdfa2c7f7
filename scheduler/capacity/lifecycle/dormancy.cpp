#include "scheduler/capacity/lifecycle/dormancy.h"

#include <utility>
#include <vector>

#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/lifecycle/queue_updates.h"
#include "scheduler/config/auto_queues/dormant_leaves.h"

namespace fairway::capacity {
namespace {

void follow_waking(State& state, Queue& parent, const std::vector<QueueId>& stale) {
  for (const QueueId leaf : stale) repeat_last_sizing(state, state.queues[leaf]);
  rank_family(state, parent);
  if (!stale.empty()) publish_queues(state, stale);
}

}  // namespace

void let_idle_leaves_sleep(State& state, std::span<const QueueId> subtree) {
  if (!state.lets_leaves_sleep) return;
  const auto is_idle = [&](QueueId id) {
    const Queue& queue = state.queues[id];
    return queue.apps == 0 && queue.leaf && queue.leaf->app_count() == 0;
  };
  for (const QueueId id : subtree) {
    const QueueConfig& config = *state.queues[id].config;
    // Older releases size a new leaf alone.
    if (config.is_leaf && subtree.size() > 1) continue;
    state.has_dormant_leaves |= let_leaves_sleep(state.tree, config.is_leaf ? config.parent : id, is_idle);
  }
}

void wake_if_dormant(State& state, QueueId leaf) {
  const Queue& queue = state.queues[leaf];
  if (queue.config->dormant_since) follow_waking(state, *queue.parent, wake_leaf(state.tree, leaf));
}

void wake_all_leaves(State& state) {
  if (!std::exchange(state.has_dormant_leaves, false)) return;
  for (Queue& queue : state.queues) {
    if (queue.config->children_with_dormant.empty()) continue;
    follow_waking(state, queue, wake_leaves_of(state.tree, queue.id));
  }
}

}  // namespace fairway::capacity
