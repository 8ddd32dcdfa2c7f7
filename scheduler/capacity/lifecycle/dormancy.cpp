#include "scheduler/capacity/lifecycle/dormancy.h"

#include <utility>
#include <vector>

#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/lifecycle/queue_updates.h"
#include "scheduler/capacity/skipping/blocked_queues.h"
#include "scheduler/config/auto_queues/dormant_leaves.h"

namespace fairway::capacity {
namespace {

bool is_idle(const Queue& queue) { return queue.apps == 0 && queue.leaf->app_count() == 0; }

bool is_asking(const Queue& queue) {
  for (PartitionId partition = 0; partition < queue.accounts.size(); ++partition) {
    if (queue.accounts[partition].pending > 0) return true;
  }
  return false;
}

bool is_kept_current(const State& state, const Queue& queue) {
  const SharesRead kept = state.dormancy.kept_current;
  return kept == SharesRead::kOfAllQueues || (kept == SharesRead::kOfBusyQueues ? !is_idle(queue) : is_asking(queue));
}

bool can_miss_sizings(const State& state, const Queue& queue, bool is_in_burst) {
  if (!queue.leaf || (!is_in_burst && is_kept_current(state, queue))) return false;
  // A busy leaf wakes often, which must not take a look at all its siblings.
  return is_idle(queue) || (queue.leaf->app_count() == queue.leaf->admitted.size() && can_rank_alone(queue));
}

void catch_up(State& state, const std::vector<QueueId>& stale) {
  for (const QueueId leaf : stale) repeat_last_sizing(state, state.queues[leaf]);
  if (!stale.empty()) publish_queues(state, stale);
}

bool wake_each(State& state, const std::set<QueueId>& leaves) {
  const bool has_any = !leaves.empty();
  while (!leaves.empty()) wake_dormant_leaf(state, state.queues[*leaves.begin()]);
  return has_any;
}

bool wake_all(State& state) {
  if (!std::exchange(state.dormancy.has_any, false)) return false;
  state.dormancy.asking.clear();
  state.dormancy.running.clear();
  for (Queue& queue : state.queues) {
    if (queue.config->children_with_dormant.empty()) continue;
    catch_up(state, wake_leaves_of(state.tree, queue.id));
    rank_family(state, queue);
  }
  return true;
}

}  // namespace

void let_leaves_sleep(State& state, std::span<const QueueId> subtree) {
  Dormancy& dormancy = state.dormancy;
  if (!state.news.skips) return;
  const bool is_in_burst = std::exchange(dormancy.last_sizing, state.ledger.now()) == state.ledger.now();
  const auto is_willing = [&](QueueId id) { return can_miss_sizings(state, state.queues[id], is_in_burst); };
  for (const QueueId id : subtree) {
    const QueueConfig& config = *state.queues[id].config;
    // Older releases size a new leaf alone.
    if (config.is_leaf && subtree.size() > 1) continue;
    for (const QueueId leaf : put_to_sleep(state.tree, config.is_leaf ? config.parent : id, is_willing)) {
      Queue& queue = state.queues[leaf];
      dormancy.has_any = true;
      if (is_idle(queue)) continue;
      unblock(state, queue);  // It may lose its turn, and so would not hear of the walks that passed its parent by.
      (is_asking(queue) ? dormancy.asking : dormancy.running).insert(leaf);
    }
  }
}

void wake_dormant_leaf(State& state, Queue& leaf) {
  state.dormancy.asking.erase(leaf.id);
  state.dormancy.running.erase(leaf.id);
  catch_up(state, wake_leaf(state.tree, leaf.id));
  rank_returning_child(state, leaf);
}

bool wake_leaves(State& state, SharesRead which) {
  if (which == SharesRead::kOfAllQueues) return wake_all(state);
  const bool any_asked = wake_each(state, state.dormancy.asking);
  return (which == SharesRead::kOfBusyQueues && wake_each(state, state.dormancy.running)) || any_asked;
}

}  // namespace fairway::capacity
