#include "scheduler/capacity/killables.h"

#include <algorithm>
#include <tuple>

#include "scheduler/capacity/accounts.h"
#include "scheduler/capacity/queue_order.h"

namespace fairway::capacity {
namespace {

Queue& leaf_of(const State& state, ContainerId id) { return *state.apps[state.ledger.container(id).app]->queue; }

void set_killable(State& state, ContainerId id, bool killable) {
  const Container& container = state.ledger.container(id);
  const int sign = killable ? 1 : -1;
  state.containers[id].is_killable = killable;
  for (Queue* queue = &leaf_of(state, id); queue != nullptr; queue = queue->parent) {
    QueueAccount& account = queue->accounts[state.partition_of(container.node)];
    account.killable += *container.size * sign;
    account.killable_count += sign;
  }
  if (killable) {
    state.killables.push_back(id);
  } else {
    std::erase(state.killables, id);
  }
  state.note_change(container.node);
}

bool is_below_guarantee(const State& state, const Queue& leaf, PartitionId partition) {
  const QueueShare& share = leaf.share(partition);
  if (share.guaranteed.is_zero()) return absolute_used_capacity(state, leaf, partition) < share.absolute_capacity;
  return state.compare(leaf.accounts[partition].used, share.guaranteed) < 0;
}

bool is_above_maximum(const State& state, const Queue& parent, PartitionId partition) {
  const QueueShare& share = parent.share(partition);
  if (share.maximum.is_zero())
    return absolute_used_capacity(state, parent, partition) > share.absolute_maximum_capacity;
  return state.compare(parent.accounts[partition].used, share.maximum) > 0;
}

bool is_below(const Queue* queue, const Queue& ancestor) {
  while (queue != nullptr && queue != &ancestor) queue = queue->parent;
  return queue != nullptr;
}

}  // namespace

void mark_killable(State& state, ContainerId id) {
  if (state.containers[id].is_killable) return;
  const Container& container = state.ledger.container(id);
  state.nodes[container.node].killables.push_back({id, container.size});
  set_killable(state, id, true);
}

void unmark_killable(State& state, ContainerId id) { forget_killable(state, id, false); }

void forget_killable(State& state, ContainerId id, bool leaves_remnant) {
  if (!state.containers[id].is_killable) return;
  set_killable(state, id, false);
  auto& listed = state.nodes[state.ledger.container(id).node].killables;
  const auto entry =
      std::find_if(listed.begin(), listed.end(), [&](const auto& killable) { return killable.id == id; });
  if (leaves_remnant) {
    entry->id = kNoId;
  } else {
    listed.erase(entry);
  }
}

std::vector<ContainerId> choose_victims(const State& state, const AskState& ask, NodeId node) {
  const NodeState& account = state.nodes[node];
  const Queue& leaf = *ask.app->queue;
  if (state.calculator.count_fitting(account.free, ask.size) != 0) return {};
  if (!is_below_guarantee(state, leaf, state.partition_of(node))) return {};
  std::vector<ContainerId> victims;
  Resources room = account.free;
  for (const NodeState::Killable& killable : account.killables) {
    // Hadoop counts the room of the leaf's own containers but does not end them, and so overfills the node.
    if (killable.id != kNoId && &leaf_of(state, killable.id) == &leaf) continue;
    victims.push_back(killable.id);
    room += *killable.size;
    if (state.calculator.fits(ask.size, room)) return victims;
  }
  return {};
}

void kill_down_to_maximum(State& state, const Queue& parent, PartitionId partition) {
  if (!is_above_maximum(state, parent, partition)) return;
  std::vector<ContainerId> candidates;
  for (const ContainerId id : state.killables) {
    const bool is_here = state.partition_of(state.ledger.container(id).node) == partition;
    if (is_here && is_below(&leaf_of(state, id), parent)) candidates.push_back(id);
  }
  const auto hadoop_id = [&](ContainerId id) {
    return std::tuple{state.apps[state.ledger.container(id).app]->sequence, state.containers[id].attempt,
                      state.containers[id].number};
  };
  std::sort(candidates.begin(), candidates.end(),
            [&](ContainerId left, ContainerId right) { return hadoop_id(left) < hadoop_id(right); });
  const QueueAccount& account = parent.accounts[partition];
  for (const ContainerId id : candidates) {
    if (state.calculator.compare(state.total(partition), account.used, account.maximum) <= 0) return;
    end_container(state, id, ContainerOutcome::kPreempted);
  }
}

}  // namespace fairway::capacity
