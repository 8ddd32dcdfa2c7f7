#include "scheduler/capacity/preemption/selectors/between_queues.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/limits/limit_variants.h"
#include "scheduler/capacity/preemption/selectors/debts.h"

namespace fairway::capacity::preemption {
namespace {

/// Ask by ask, in the order in which each began to hold reservations.
std::vector<NodeId> reservations_of(const AppState& app) {
  std::vector<const AskState*> asks;
  for (const AskState& ask : app.asks) {
    if (!ask.reservations.empty()) asks.push_back(&ask);
  }
  std::ranges::sort(asks, {}, &AskState::first_reservation_number);
  std::vector<NodeId> nodes;
  for (const AskState* ask : asks) nodes.insert(nodes.end(), ask->reservations.begin(), ask->reservations.end());
  return nodes;
}

/// The leaf's containers and reservations that asked for no label and got this one, newest first.
std::vector<Victim> borrowers_of(const State& state, const Queue& queue, PartitionId partition) {
  std::vector<Victim> victims;
  for (const StaleReservation& stale : queue.leaf->stale_reservations) {
    if (state.nodes[stale.node].live) victims.push_back(stale_victim(stale, queue.id));
  }
  for (const AppState* app : queue.leaf->admitted) {
    for (const ContainerId id : state.ledger.app(app->id).containers) {
      if (!state.containers[id].borrows_label) continue;
      victims.push_back(running_victim(state, id));
      victims.back().is_known_as_reservation = state.containers[id].was_reserved;
    }
    for (const NodeId node : reservations_of(*app)) victims.push_back(reserved_victim(state, node));
  }
  std::erase_if(victims, [&](const Victim& victim) {
    return !victim.borrows_label || state.partition_of(victim.node) != partition;
  });
  std::ranges::sort(victims, std::greater{}, &Victim::id);
  return victims;
}

class Collector {
 public:
  explicit Collector(Round& round)
      : round_{round}, state_{round.state}, debts_{round, round.settings.conservative_between_queues} {}

  void collect_from(Queue& queue) {
    debts_.clear();
    for (const PartitionId partition : round_.partitions) {
      const Claim& claim = round_.claim(queue.id, partition);
      if (claim.may_owe && round_.is_positive(claim.owed)) debts_.add(partition, claim.owed);
    }
    if (state_.has_shared_labels) take_borrowers(queue);
    // Brings a fair order up to date, even in a leaf that owes nothing.
    const std::vector<AppState*>& apps = ordered_apps(state_, queue);
    masters_.clear();
    for (auto app = apps.rbegin(); app != apps.rend() && !debts_.empty(); ++app) {
      if ((*app)->reservation_count > 0) take_reservations(**app);
      take_tasks(**app);
    }
    if (!debts_.empty()) take_masters(queue);
  }

 private:
  void take_borrowers(const Queue& queue) {
    for (const PartitionId partition : round_.partitions) {
      if (!state_.is_shared(partition) || !debts_.has(partition)) continue;
      const bool is_last = debts_.last_partition() == partition;
      for (const Victim& victim : borrowers_of(state_, queue, partition)) debts_.collect(victim);
      if (!is_last && !debts_.has(partition)) {
        throw AbandonedRound{"a queue owes both on a shared label that it borrowed and in another partition"};
      }
    }
  }

  /// While the leaf owes anything, they go at once, whether or not they count towards the debt.
  void take_reservations(const AppState& app) {
    for (const NodeId node : reservations_of(app)) {
      if (debts_.empty()) return;
      const Victim victim = reserved_victim(state_, node);
      if (round_.selection.contains(victim)) continue;
      debts_.collect(victim);
      round_.reservations_to_cancel.push_back(node);
    }
  }

  void take_tasks(const AppState& app) {
    if (debts_.empty()) return;
    for (containers_.open(state_, app); !containers_.empty() && !debts_.empty();) {
      const Victim victim = running_victim(state_, containers_.take());
      if (round_.is_condemned(victim)) continue;
      if (!victim.is_master) {
        debts_.collect(victim);
      } else if (!round_.selection.contains(victim)) {
        masters_.push_back(victim);
      }
    }
  }

  /// Only down to the part of the leaf's guarantee that masters may have.
  void take_masters(const Queue& queue) {
    Amounts held;
    const auto is_allowed = [&](const QueueConfig& limits) {
      const Amounts guarantee = queue.share(kDefaultPartition).guaranteed;
      return state_.compare(held, AmountCalculator::multiply(guarantee, limits.max_master_fraction)) <= 0;
    };
    for (const Victim& master : masters_) held += master.size;
    for (const Victim& master : masters_) {
      if (by_limits(state_, queue, is_allowed)) return;
      if (debts_.collect(master)) held -= master.size;
    }
  }

  Round& round_;
  State& state_;
  Debts debts_;
  LeastNeededFirst containers_;
  std::vector<Victim> masters_;
};

}  // namespace

void select_between_queues(Round& round, Aim aim) {
  work_out_debts(round, aim);
  const State& state = round.state;
  for (const Victim& victim : round.selection.by_attempt()) {
    round.require_name(victim.queue);
    const PartitionId partition = state.partition_of(victim.node);
    Amounts& owed = round.claim(victim.queue, partition).owed;
    credit(round, owed, victim);
    owed = state.calculator.max(state.total(partition), owed, {});
  }
  Collector collector{round};
  for (Queue* leaf : round.leaves) {
    if (!leaf->config->preemption_disabled) collector.collect_from(*leaf);
  }
}

}  // namespace fairway::capacity::preemption
