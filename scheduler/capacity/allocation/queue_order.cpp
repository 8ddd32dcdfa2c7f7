#include "scheduler/capacity/allocation/queue_order.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "scheduler/capacity/allocation/walk.h"
#include "scheduler/capacity/limits/queue_limits.h"

namespace fairway::capacity {
namespace {

/// `base` is an amount, or its divisor.
float usage_over(const State& state, const Queue& queue, PartitionId partition, const auto& base) {
  const Amounts& total = state.total(partition);
  return total.memory_mib() > 0 ? state.calculator.divide(total, queue.accounts[partition].used, base) : 0;
}

std::uint64_t bit(bool set, unsigned place) { return static_cast<std::uint64_t>(set) << place; }

/// From the top bit down: no access to the label, no capacity, at or over the guarantee, priority, usage.
std::uint64_t need_of(const State& state, const Queue& queue, PartitionId partition) {
  const QueueAccount& account = queue.accounts[partition];
  const float usage = usage_over(state, queue, partition, account.usage_divisor);
  // The bits of a float that is not negative sort as it does.
  return account.configured_need | bit(usage >= 1, 61) | std::bit_cast<std::uint32_t>(usage);
}

void set_rank(const State& state, Queue& child, PartitionId partition, std::uint64_t priority_rank,
              std::uint64_t tie_rank) {
  QueueAccount& account = child.accounts[partition];
  account.turn = {.tie_rank = tie_rank, .queue = &child};
  const bool has_capacity = child.share(partition).absolute_capacity > 0;
  account.configured_need = bit(!account.accessible, 63) | bit(!has_capacity, 62) | priority_rank << 32U;
  const Amounts& total = state.total(partition);
  account.usage_divisor =
      state.calculator.divisor(total, has_capacity ? least_guarantee(state, child, partition) : total);
}

// Ties go to the larger guarantee, and then to the order of the config. Where guarantees are plain fractions and no
// priority counts, each child can work out its rank alone.

bool is_plain_fraction(const QueueShare& share) {
  return share.configured_minimum.is_zero() && share.absolute_capacity >= 0;
}

void rank_alone(const State& state, Queue& child, PartitionId partition, std::uint32_t place_in_config) {
  const std::uint32_t smallness = ~std::bit_cast<std::uint32_t>(std::abs(child.share(partition).absolute_capacity));
  set_rank(state, child, partition, 0, std::uint64_t{smallness} << 32U | place_in_config);
}

void rank_by_sorting(State& state, const Queue& parent, PartitionId partition) {
  std::vector<Queue*> children;
  std::vector<int> priorities;
  for (const QueueId child : parent.config->children) {
    children.push_back(&state.queues[child]);
    if (parent.config->queue_order == QueueOrder::kPriorityUtilization) {
      priorities.push_back(children.back()->config->priority);
    }
  }
  std::sort(priorities.begin(), priorities.end(), std::greater{});
  std::stable_sort(children.begin(), children.end(), [&](const Queue* left, const Queue* right) {
    const QueueShare& first = left->share(partition);
    const QueueShare& second = right->share(partition);
    if (first.configured_minimum.is_zero() && second.configured_minimum.is_zero()) {
      return first.absolute_capacity > second.absolute_capacity;
    }
    return first.configured_minimum.amounts > second.configured_minimum.amounts;
  });
  std::uint32_t tie_rank = 0;
  for (Queue* child : children) {
    const auto priority_rank = static_cast<std::uint64_t>(
        std::lower_bound(priorities.begin(), priorities.end(), child->config->priority, std::greater{}) -
        priorities.begin());
    set_rank(state, *child, partition, priority_rank, tie_rank++);
  }
}

void rank_children(State& state, Queue& parent, PartitionId partition) {
  const QueueConfig& family = *parent.config;
  const auto is_plain = [&](QueueId child) { return is_plain_fraction(state.queues[child].share(partition)); };
  bool& ranks_apart = parent.accounts[partition].ranks_children_apart;
  ranks_apart =
      family.queue_order != QueueOrder::kPriorityUtilization && std::ranges::all_of(family.children, is_plain);
  if (!ranks_apart) return rank_by_sorting(state, parent, partition);
  for (std::uint32_t place = 0; place < family.children.size(); ++place) {
    Queue& child = state.queues[family.children[place]];
    rank_alone(state, child, partition, family.children_with_dormant.empty() ? place : child.config->sibling_rank);
  }
}

void refresh_turn(const State& state, Queue& queue, PartitionId partition) {
  Turn& turn = queue.accounts[partition].turn;
  const Turn fresh{need_of(state, queue, partition), turn.tie_rank, &queue};
  queue.parent->accounts[partition].turns.replace(turn, fresh);
  turn.need = fresh.need;
}

/// A lone turn needs no rank, so its `need` is left to go stale until it has company.
void insert_turn(const State& state, Queue& queue, PartitionId partition) {
  Turns& turns = queue.parent->accounts[partition].turns;
  Turn& turn = queue.accounts[partition].turn;
  if (turns.size() == 1) refresh_turn(state, *turns.begin()->queue, partition);
  if (turns.size() > 0) turn.need = need_of(state, queue, partition);
  turns.insert(turn);
}

}  // namespace

float used_capacity(const State& state, const Queue& queue, PartitionId partition) {
  return usage_over(state, queue, partition, least_guarantee(state, queue, partition));
}

float absolute_used_capacity(const State& state, const Queue& queue, PartitionId partition) {
  return usage_over(state, queue, partition, state.total(partition));
}

void rank_family(State& state, Queue& parent) {
  for (PartitionId partition = 0; partition < parent.accounts.size(); ++partition) {
    for (const Turn& turn : parent.accounts[partition].turns) turn.queue->accounts[partition].has_turn = false;
    parent.accounts[partition].turns.clear();
    if (parent.config->live) rank_children(state, parent, partition);
  }
  for (const QueueId child : parent.config->children) update_turns(state, state.queues[child]);
}

bool can_rank_alone(const Queue& child) {
  for (PartitionId partition = 0; partition < child.accounts.size(); ++partition) {
    if (!child.parent->accounts[partition].ranks_children_apart || !is_plain_fraction(child.share(partition)))
      return false;
  }
  return true;
}

void rank_returning_child(State& state, Queue& child) {
  if (!can_rank_alone(child)) return rank_family(state, *child.parent);
  for (PartitionId partition = 0; partition < child.accounts.size(); ++partition) {
    // One that still has its turn has missed no ranking.
    if (!child.accounts[partition].has_turn) rank_alone(state, child, partition, child.config->sibling_rank);
  }
  update_turns(state, child);
}

void rank_queues(State& state) {
  for (Queue& queue : state.queues) rank_family(state, queue);
}

void rank_subtree(State& state, std::span<const QueueId> subtree) {
  if (Queue* const above = state.queues[subtree.front()].parent; above != nullptr) rank_family(state, *above);
  for (const QueueId id : subtree) rank_family(state, state.queues[id]);
}

void move_turn(const State& state, Queue& queue, PartitionId partition) {
  if (queue.parent->accounts[partition].turns.size() > 1) refresh_turn(state, queue, partition);
}

void update_turns(const State& state, Queue& queue) {
  if (queue.parent == nullptr || !queue.config->live) return;
  for (PartitionId partition = 0; partition < queue.accounts.size(); ++partition) {
    QueueAccount& account = queue.accounts[partition];
    if (account.has_turn == has_demand(state, queue, partition)) continue;
    account.has_turn = !account.has_turn;
    if (account.has_turn) {
      insert_turn(state, queue, partition);
    } else {
      queue.parent->accounts[partition].turns.erase(account.turn);
    }
  }
}

}  // namespace fairway::capacity
