#pragma once

#include <vector>

#include "scheduler/capacity/preemption/round.h"

namespace fairway::capacity::preemption {

/// What is still to be taken from one leaf, in each partition.
class Debts {
 public:
  /// Under `conservative` rules a debt is collected only while every type of it is outstanding.
  Debts(Round& round, bool conservative) : round_{round}, is_conservative_{conservative} {}

  void clear() { debts_.clear(); }
  void add(PartitionId partition, const Amounts& amount) { debts_.push_back({partition, amount}); }
  [[nodiscard]] bool empty() const { return debts_.empty(); }
  [[nodiscard]] bool has(PartitionId partition) const;
  [[nodiscard]] PartitionId last_partition() const { return debts_.back().partition; }

  /// Selects the victim if that lessens the debt of its partition and the round's budget covers it.
  /// CapacitySchedulerPreemptionUtils.tryPreemptContainerAndDeductResToObtain
  bool collect(const Victim& victim);

 private:
  struct Debt {
    PartitionId partition = kDefaultPartition;
    Amounts amount;
  };

  Round& round_;
  bool is_conservative_;
  std::vector<Debt> debts_;
};

/// Takes a victim that an earlier step chose off an amount, unless that would leave nothing.
void credit(const Round& round, Amounts& owed, const Victim& victim);

}  // namespace fairway::capacity::preemption
