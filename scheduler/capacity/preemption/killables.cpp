#include "scheduler/capacity/preemption/killables.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/preemption/selectors/victims.h"
#include "scheduler/capacity/state/accounts.h"

namespace fairway::capacity {
namespace {

Queue& leaf_of(const State& state, ContainerId id) { return *state.apps[state.ledger.container(id).app]->queue; }

void count_killable(State& state, ContainerId id, int sign) {
  const Container& container = state.ledger.container(id);
  for (Queue* queue = &leaf_of(state, id); queue != nullptr; queue = queue->parent) {
    QueueAccount& account = queue->accounts[state.partition_of(container.node)];
    account.killable += *container.size * sign;
    account.killable_count += sign;
  }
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
  const Container& container = state.ledger.container(id);
  const bool is_repeated = std::exchange(state.containers[id].is_killable, true);
  if (!is_repeated) {
    state.nodes[container.node].killables.push_back({id, container.size});
    state.note_change(container.node);
  }
  // Hadoop opens an account of killables for an auto-created queue at the next refresh, when its ACLs begin to apply.
  if (!leaf_of(state, id).config->acls_apply) return;
  // It counts a container at every marking and discounts it once, so the surplus stays for good.
  count_killable(state, id, +1);
  if (!is_repeated || std::ranges::find(state.killables, id) == state.killables.end()) state.killables.push_back(id);
  state.note_change();
}

void forget_killable(State& state, ContainerId id, bool stays_on_node) {
  if (!std::exchange(state.containers[id].is_killable, false)) return;
  if (std::erase(state.killables, id) > 0) count_killable(state, id, -1);
  auto& listed = state.nodes[state.ledger.container(id).node].killables;
  const auto entry =
      std::find_if(listed.begin(), listed.end(), [&](const auto& killable) { return killable.id == id; });
  if (stays_on_node) {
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
  Amounts room = account.free;
  for (const NodeState::Killable& killable : account.killables) {
    victims.push_back(killable.id);
    room += *killable.size;
    if (state.calculator.fits(ask.size, room)) return victims;
  }
  return {};
}

void end_victims(State& state, const Queue& leaf, const std::vector<ContainerId>& victims) {
  for (const ContainerId id : victims) {
    if (&leaf_of(state, id) != &leaf) end_container(state, id, ContainerOutcome::kPreempted);
  }
}

void prevent_overfill(State& state, const AskState& ask, NodeId node) {
  const Node& record = state.ledger.nodes()[node];
  const std::vector<NodeState::Killable> killables = state.nodes[node].killables;
  for (const NodeState::Killable& killable : killables) {
    if (state.calculator.fits(record.used + ask.size, record.total)) return;
    if (killable.id == kNoId) continue;
    if (!std::exchange(state.would_have_overfilled, true)) {
      state.warn({{},
                  fmt::format("Hadoop's lazy preemption would put more on {} than it holds at {} ms; Fairway ends a "
                              "condemned container in its place, so the two differ from then on",
                              record.name, state.ledger.now())});
    }
    end_container(state, killable.id, ContainerOutcome::kPreempted);
  }
}

void kill_down_to_maximum(State& state, const Queue& parent, PartitionId partition) {
  if (!is_above_maximum(state, parent, partition)) return;
  std::vector<ContainerId> candidates;
  for (const ContainerId id : state.killables) {
    const bool is_here = state.partition_of(state.ledger.container(id).node) == partition;
    if (is_here && is_below(&leaf_of(state, id), parent)) candidates.push_back(id);
  }
  std::ranges::sort(candidates, {}, [&](ContainerId id) { return preemption::hadoop_id(state, id); });
  const QueueAccount& account = parent.accounts[partition];
  for (const ContainerId id : candidates) {
    if (state.calculator.compare(state.total(partition), account.used, account.maximum) <= 0) return;
    end_container(state, id, ContainerOutcome::kPreempted);
  }
}

}  // namespace fairway::capacity
