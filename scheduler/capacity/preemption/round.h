#pragma once

// What the steps of one round share. A round first only chooses; containers end once every step has run.

#include <array>
#include <string>
#include <vector>

#include "scheduler/capacity/preemption/selectors/selection.h"
#include "scheduler/capacity/preemption/settings.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity::preemption {

/// One queue's standing in one partition.
struct Claim {
  const Queue* queue = nullptr;
  float absolute_capacity = 0;
  int priority = 0;  ///< Among its siblings; 0 unless their parent orders by priority.
  /// It is, or has below it, a leaf that may be preempted and is beyond the dead zone.
  bool may_owe = false;
  bool is_underserved = false;

  Amounts used;
  Amounts guaranteed;
  Amounts maximum;
  Amounts pending;  ///< As far as the user limits let it be granted.
  Amounts pending_unreserved;
  Amounts protected_excess;  ///< Above the guarantee, but in leaves that may not be preempted.
  Amounts exposed_excess;

  std::array<float, kWidth> weights{};  ///< Its last part of what was shared out, in older releases.
  Amounts ideal;
  Amounts owed;  ///< What a leaf is to give back in this round.
};

/// Hadoop's round has thrown an exception here. What it did before stands, and nothing is marked or killed.
struct AbandonedRound {
  std::string cause;
};

struct Round {
  explicit Round(State& scheduler);

  State& state;
  Settings settings;
  bool sees_killables = false;          ///< From the first round with lazy preemption on.
  std::vector<PartitionId> partitions;  ///< In the order in which Hadoop goes through them.

  std::vector<Queue*> leaves;                     ///< Depth first.
  std::vector<std::vector<Claim>> claims;         ///< By partition, then by `QueueId`.
  std::vector<std::vector<QueueId>> underserved;  ///< By partition: leaves, as sharing out met them.
  std::vector<ContainerId> killables;             ///< Sorted; those that their queues know of.

  Amounts budget;  ///< What is left of the total per round.
  Selection selection;
  std::vector<NodeId> reservations_to_cancel;
  Millis next_deadline = kForever;  ///< When time alone could make a round choose differently.

  Claim& claim(QueueId queue, PartitionId partition) { return claims[partition][queue]; }
  [[nodiscard]] bool is_positive(const Amounts& amount) const { return state.compare(amount, {}) > 0; }
  /// Whether lazy preemption has condemned it already.
  [[nodiscard]] bool is_condemned(const Victim& victim) const;
  /// Hadoop looks up a container's queue by its short name, and finds none if another queue has that name too.
  [[nodiscard]] bool is_nameless(QueueId queue) const {
    return state.tree.is_ambiguous(state.queues[queue].config->name);
  }
  /// Throws `AbandonedRound` for a nameless queue.
  void require_name(QueueId queue) const;
};

/// Takes stock of every queue, which refreshes the leaves' user limits, and empties the selection.
/// ProportionalCapacityPreemptionPolicy.cloneQueues
void open_round(Round& round);

}  // namespace fairway::capacity::preemption
