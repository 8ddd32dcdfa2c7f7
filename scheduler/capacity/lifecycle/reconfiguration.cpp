#include "scheduler/capacity/lifecycle/reconfiguration.h"

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/lifecycle/dormancy.h"
#include "scheduler/capacity/lifecycle/queue_updates.h"
#include "scheduler/capacity/limits/master_limits.h"
#include "scheduler/capacity/limits/parallel_apps.h"
#include "scheduler/capacity/monitors/queue_monitors.h"
#include "scheduler/capacity/state/running_load.h"
#include "scheduler/capacity/state/users.h"
#include "scheduler/config/queues/queue_refresh.h"

namespace fairway::capacity {
namespace {

std::string as_refusal(const Diagnostic& diagnostic) {
  return diagnostic.fix.empty() ? diagnostic.cause : diagnostic.cause + "; " + diagnostic.fix;
}

/// AbstractLeafQueue.setupQueueConfigs, for every leaf.
void reload_leaves(State& state) {
  mirror_queues(state);
  for (Queue& queue : state.queues) {
    if (!queue.leaf || !queue.config->live) continue;
    restart_order(queue);
    reweigh_users(queue);
  }
}

/// A leaf that has just read its settings takes the whole cluster for its limit.
void admit_against_whole_cluster(State& state, Queue& queue) {
  queue.leaf->last_limit = state.ledger.total();
  queue.leaf->sees_whole_cluster = true;
  admit_waiting_apps(state, queue);
}

}  // namespace

std::optional<std::string> reconfigure(State& state, Monitors& monitors, const Properties& properties) {
  try {
    check_monitor_settings(properties);
  } catch (const InputError& error) {
    return as_refusal(error.diagnostic());
  }
  wake_leaves(state, SharesRead::kOfAllQueues);
  const std::optional<Diagnostic> refusal = refresh_queues(state.tree, properties, RunningLoad{state}, [&] {
    reload_leaves(state);
    for (Queue& queue : state.queues) {
      if (queue.leaf && queue.config->live) admit_against_whole_cluster(state, queue);
    }
  });
  if (refusal && state.has(Difference::kRefusedRefresh)) {
    mirror_queues(state);
    return as_refusal(*refusal);
  }
  // Even a refused refresh reads the old config again, and so admits apps and resets what the leaves remember.
  reload_leaves(state);
  recompute_leaves(state, state.root(), state.ledger.total());
  publish_queues(state);
  if (refusal) return as_refusal(*refusal);
  monitors.follow_config();
  release_held_apps(state);
  return {};
}

void follow_subtree(State& state, QueueId top) {
  const std::vector<QueueId> subtree = subtree_of(state, top);
  mirror_subtree(state, subtree);
  if (Queue& queue = state.queues[top]; queue.leaf) {
    admit_against_whole_cluster(state, queue);
  } else {
    recompute_leaves(state, queue, state.ledger.total());
  }
  publish_queues(state, subtree);
  let_leaves_sleep(state, subtree);
}

}  // namespace fairway::capacity
