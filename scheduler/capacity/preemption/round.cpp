#include "scheduler/capacity/preemption/round.h"

#include <algorithm>
#include <numeric>

#include "scheduler/capacity/preemption/shares/demand.h"
#include "scheduler/resource/java_hash.h"

namespace fairway::capacity::preemption {
namespace {

/// The labels as a Java hash set holds them, and then the default partition.
std::vector<PartitionId> in_hadoop_order(const std::vector<Partition>& partitions) {
  std::size_t buckets = 16;
  while (partitions.size() * 4 / 3 + 1 > buckets) buckets *= 2;
  std::vector<PartitionId> order(partitions.size() - 1);
  std::iota(order.begin(), order.end(), kDefaultPartition + 1);
  std::ranges::stable_sort(order, {}, [&](PartitionId id) { return java_hash(partitions[id].label) % buckets; });
  order.push_back(kDefaultPartition);
  return order;
}

void list_leaves(Round& round, Queue& queue) {
  if (queue.config->is_leaf) round.leaves.push_back(&queue);
  for (const QueueId child : queue.config->children) list_leaves(round, round.state.queues[child]);
}

Claim& open_claim(Round& round, const Queue& queue, PartitionId partition) {
  const State& state = round.state;
  const QueueConfig& config = *queue.config;
  const QueueShare& share = queue.share(partition);
  const Partition& nodes = state.ledger.partitions()[partition];
  Claim& claim = round.claim(queue.id, partition);
  claim = {.queue = &queue, .absolute_capacity = share.absolute_capacity, .used = queue.accounts[partition].used};
  claim.guaranteed = share.guaranteed;
  if (claim.guaranteed.is_zero()) claim.guaranteed = AmountCalculator::multiply(nodes.total, share.absolute_capacity);
  claim.maximum = share.maximum;
  if (claim.maximum.is_zero()) {
    claim.maximum = AmountCalculator::multiply(nodes.total, nodes.shared ? 1 : share.absolute_maximum_capacity);
  }
  if (config.is_leaf && !config.preemption_disabled) {
    claim.may_owe =
        state.compare(claim.used, AmountCalculator::multiply(claim.guaranteed, 1 + round.settings.dead_zone)) > 0;
  }
  for (const QueueId id : config.children) {
    Claim& child = open_claim(round, state.queues[id], partition);
    if (config.queue_order == QueueOrder::kPriorityUtilization) child.priority = child.queue->config->priority;
    claim.may_owe = claim.may_owe || child.may_owe;
  }
  return claim;
}

}  // namespace

Round::Round(State& scheduler)
    : state{scheduler},
      partitions{in_hadoop_order(state.ledger.partitions())},
      claims(partitions.size()),
      underserved(partitions.size()) {}

bool Round::is_condemned(const Victim& victim) const {
  return victim.is_killable && std::ranges::binary_search(killables, victim.container);
}

void Round::require_name(QueueId queue) const {
  if (!is_nameless(queue)) return;
  const QueueConfig& config = *state.queues[queue].config;
  throw AbandonedRound{"it cannot find " + config.path + " by its short name, which another queue has too"};
}

void open_round(Round& round) {
  State& state = round.state;
  round.sees_killables = round.sees_killables || state.config.lazy_preemption;
  round.killables.clear();
  if (round.sees_killables) round.killables = state.killables;
  std::ranges::sort(round.killables);
  round.budget = AmountCalculator::multiply(state.ledger.total(), round.settings.total_per_round);
  round.selection.clear();
  round.reservations_to_cancel.clear();
  round.next_deadline = kForever;

  round.leaves.clear();
  list_leaves(round, state.root());
  for (Queue* leaf : round.leaves) refresh_users(state, *leaf);
  for (const PartitionId partition : round.partitions) {
    round.claims[partition].resize(state.queues.size());
    round.underserved[partition].clear();
    const Claim& root = open_claim(round, state.root(), partition);
    if (root.may_owe || round.settings.within_queues) measure_demand(round, partition);
  }
}

}  // namespace fairway::capacity::preemption
