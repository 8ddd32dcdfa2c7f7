#include "scheduler/capacity/preemption/selectors/for_priority.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "scheduler/capacity/preemption/shares/java_sort.h"
#include "scheduler/capacity/state/accounts.h"

namespace fairway::capacity::preemption {
namespace {

/// Which leaf outranks which: the priorities of their ancestors decide, just below the point where their paths part.
class Ranks {
 public:
  explicit Ranks(Round& round) : paths_(round.state.queues.size()) {
    for (const Queue* leaf : round.leaves) {
      std::vector<Step>& path = paths_[leaf->id];
      for (const Queue* queue = leaf; queue != nullptr; queue = queue->parent) {
        path.push_back({queue->id, round.claim(queue->id, kDefaultPartition).priority});
      }
      std::ranges::reverse(path);
      for (std::size_t depth = 1; depth < path.size(); ++depth) {
        int& lowest = lowest_below_.try_emplace(path[depth - 1].queue, path[depth].priority).first->second;
        lowest = std::min(lowest, path[depth].priority);
      }
      if (round.is_nameless(leaf->id)) path.clear();
    }
  }

  [[nodiscard]] bool outranks(QueueId left, QueueId right) const {
    const auto [mine, theirs] = std::ranges::mismatch(paths_[left], paths_[right], {}, &Step::queue, &Step::queue);
    return mine != paths_[left].end() && theirs != paths_[right].end() && mine->priority > theirs->priority;
  }

  [[nodiscard]] bool outranks_any(QueueId leaf) const {
    const std::vector<Step>& path = paths_[leaf];
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
      if (path[depth].priority > lowest_below_.at(path[depth - 1].queue)) return true;
    }
    return false;
  }

  /// Higher priority first, and otherwise the older.
  void sort(std::vector<Victim>& victims) const {
    java_sort(victims.begin(), victims.end(), [&](const Victim& left, const Victim& right) {
      return outranks(left.queue, right.queue) || (left.since < right.since && !outranks(right.queue, left.queue));
    });
  }

 private:
  struct Step {
    QueueId queue = 0;
    int priority = 0;
  };
  std::vector<std::vector<Step>> paths_;  ///< By leaf, from the root down.
  std::map<QueueId, int> lowest_below_;   ///< By parent.
};

class PriorityStep {
 public:
  explicit PriorityStep(Round& round)
      : round_{round}, state_{round.state}, ranks_{round}, nodes_(round.state.nodes.size()) {}

  void run(const std::vector<NodeId>& reserved) {
    std::vector<Victim> reservations;
    for (const NodeId node : reserved) {
      const Victim reservation = reserved_victim(state_, node);
      if (ranks_.outranks_any(reservation.queue)) reservations.push_back(reservation);
    }
    ranks_.sort(reservations);
    for (const Victim& reservation : reservations) {
      const Millis old_enough_at = reservation.since + round_.settings.reservation_age_ms;
      if (state_.ledger.now() >= old_enough_at) {
        serve(reservation.node);
      } else {
        round_.next_deadline = std::min(round_.next_deadline, old_enough_at);
      }
    }
  }

 private:
  struct NodeView {
    std::optional<std::vector<Victim>> victims;
    bool is_settled = false;  ///< Sorting its victims once more would change nothing.
    bool is_taken = false;
  };

  void serve(NodeId node) {
    const Reservation reservation = state_.nodes[node].reservation;
    const Queue& queue = *reservation.ask->app->queue;
    const PartitionId partition = state_.partition_of(node);
    const Claim& claim = round_.claim(queue.id, partition);
    Amounts& promised = promised_[{queue.id, partition}];
    if (state_.compare(claim.used - queue.accounts[partition].reserved + promised, claim.guaranteed) >= 0) return;

    if (const auto victims = room_for(reservation, node)) {
      nodes_[node].is_taken = true;
      promised += reservation.size;
      for (const Victim* victim : *victims) {
        round_.selection.add(*victim);
        round_.budget -= victim->size;
      }
    } else if (round_.settings.moves_reservations && (reservation.ask->relax || reservation.ask->count == 0)) {
      look_elsewhere(reservation, node);
    }
  }

  /// Hadoop loses track of a reservation's node when it moves it, and so moves none twice.
  void look_elsewhere(const Reservation& reservation, NodeId from) {
    const PartitionId partition = reservation.ask->partition;
    bool may_move = !reservation.was_moved && partition == state_.partition_of(from);
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      const Node& record = state_.ledger.nodes()[node];
      if (!record.live || record.partition != partition || state_.nodes[node].is_reserved()) continue;
      if (!may_move) {
        if (!nodes_[node].is_taken) sorted_victims(node);
      } else if (room_for(reservation, node)) {
        move_reservation(state_, from, node);
        nodes_[node].is_taken = true;
        may_move = false;
      }
    }
  }

  /// The further victims that would make the reservation fit the node; empty if it cannot be made to.
  std::optional<std::vector<const Victim*>> room_for(const Reservation& reservation, NodeId node) {
    if (nodes_[node].is_taken) return {};
    const std::vector<Victim>& victims = sorted_victims(node);
    // No earlier step chooses anything, and a node from which this one has chosen is taken.
    Amounts room = state_.nodes[node].free;
    Amounts budget = round_.budget;
    std::vector<const Victim*> chosen;
    for (auto victim = victims.begin(); !state_.calculator.fits(reservation.size, room); ++victim) {
      if (victim == victims.end()) return {};
      if (victim->is_master || !ranks_.outranks(reservation.ask->app->queue->id, victim->queue)) continue;
      if (state_.compare(budget, victim->size) < 0) continue;
      budget -= victim->size;
      room += victim->size;
      chosen.push_back(&*victim);
    }
    return chosen;
  }

  /// Hadoop sorts the same list at every look, and where the order has cycles each pass can change it.
  const std::vector<Victim>& sorted_victims(NodeId node) {
    NodeView& view = nodes_[node];
    if (!view.victims) view.victims = victims_on(state_, node);
    if (!view.is_settled) {
      const std::vector<Victim> before = *view.victims;
      ranks_.sort(*view.victims);
      view.is_settled = std::ranges::equal(before, *view.victims, {}, &Victim::id, &Victim::id);
    }
    return *view.victims;
  }

  Round& round_;
  State& state_;
  Ranks ranks_;
  std::vector<NodeView> nodes_;
  std::map<std::pair<QueueId, PartitionId>, Amounts> promised_;
};

}  // namespace

void select_for_priority(Round& round) {
  const std::vector<NodeId> reserved = reserved_nodes(round.state);
  if (!reserved.empty()) PriorityStep{round}.run(reserved);
}

}  // namespace fairway::capacity::preemption
