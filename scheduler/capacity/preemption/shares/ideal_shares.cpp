#include "scheduler/capacity/preemption/shares/ideal_shares.h"

#include "scheduler/capacity/preemption/shares/share_comparator.h"
#include "scheduler/capacity/preemption/shares/sharing.h"

namespace fairway::capacity::preemption {
namespace {

class Descent {
 public:
  Descent(Round& round, PartitionId partition, Aim aim)
      : round_{round}, partition_{partition}, aim_{aim}, sharing_{round, partition, aim} {}

  void enter(const Claim& parent) {
    const std::vector<QueueId>& children = parent.queue->config->children;
    // Where no leaf can owe anything, only preemption within a queue has a use for the shares.
    if (children.empty() || !(parent.may_owe || round_.settings.within_queues)) return;
    sharing_.share_out(parent);
    const ShareComparator comparator{round_.state.calculator, parent.ideal};
    const float scale = scale_to_budget(comparator, children);
    for (const QueueId id : children) {
      Claim& child = round_.claim(id, partition_);
      if (child.may_owe && child.queue->config->is_leaf) child.owed = debt_of(comparator, child, scale);
      enter(child);
    }
  }

 private:
  /// Each set of siblings is scaled down to the round's whole budget.
  float scale_to_budget(const ShareComparator& comparator, const std::vector<QueueId>& siblings) {
    Amounts excess;
    for (const QueueId id : siblings) {
      const Claim& claim = round_.claim(id, partition_);
      if (comparator.compare(claim.used, claim.ideal) > 0) excess += claim.used - claim.ideal;
    }
    return comparator.compare(excess, round_.budget) > 0 ? comparator.divide(round_.budget, excess) : 1;
  }

  [[nodiscard]] Amounts debt_of(const ShareComparator& comparator, const Claim& leaf, float scale) const {
    const Amounts held = round_.sees_killables ? leaf.used - leaf.queue->accounts[partition_].killable : leaf.used;
    const Amounts kept = comparator.max(comparator.min(leaf.used + leaf.pending, leaf.guaranteed), leaf.ideal);
    if (comparator.compare(held, kept) <= 0) return {};
    const Amounts debt = AmountCalculator::multiply(held - kept, scale);
    if (aim_ == Aim::kReservations || !round_.is_positive(debt)) return debt;
    return round_.state.calculator.scale_up(debt, round_.settings.natural_termination, {});
  }

  Round& round_;
  PartitionId partition_;
  Aim aim_;
  Sharing sharing_;
};

}  // namespace

void work_out_debts(Round& round, Aim aim) {
  for (const PartitionId partition : round.partitions) {
    Claim& root = round.claim(kRootQueue, partition);
    root.ideal = root.guaranteed;
    Descent{round, partition, aim}.enter(root);
  }
}

}  // namespace fairway::capacity::preemption
