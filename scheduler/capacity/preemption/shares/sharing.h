#pragma once

// Shares a parent's ideal among its children: each starts from what it may keep, and the rest goes in slices to
// whichever is furthest below its guarantee.

#include <span>
#include <vector>

#include "scheduler/capacity/preemption/shares/ideal_shares.h"
#include "scheduler/capacity/preemption/shares/java_heap.h"
#include "scheduler/capacity/preemption/shares/share_comparator.h"

namespace fairway::capacity::preemption {

class Sharing {
 public:
  Sharing(Round& round, PartitionId partition, Aim aim) : round_{round}, partition_{partition}, aim_{aim} {}

  /// Sets the children's `ideal`. Those without a guarantee get only what the others leave.
  /// PreemptableResourceCalculator.computeIdealResourceDistribution
  void share_out(const Claim& parent);

 private:
  struct Seeker {
    Claim* claim = nullptr;
    float served = 0;  ///< Its ideal over its guarantee.
    int priority = 0;
  };
  /// The neediest first: below the guarantee before above it, then by priority, then by `served`.
  struct ByNeed {
    int operator()(const Seeker& left, const Seeker& right) const;
  };
  class Weights;

  /// Returns what Hadoop takes to be left, which counts only the first slice as given.
  /// AbstractPreemptableResourceCalculator.computeFixpointAllocation
  Amounts fill(const ShareComparator& comparator, std::span<Claim* const> claims, Amounts left, bool have_guarantees);
  void take_neediest();
  [[nodiscard]] Amounts accepted_of(const ShareComparator& comparator, const Claim& claim, const Amounts& slice) const;
  void note_underserved(Claim& claim);

  Round& round_;
  PartitionId partition_;
  Aim aim_;
  std::vector<Claim*> guaranteed_;
  std::vector<Claim*> unguaranteed_;
  JavaHeap<Seeker, ByNeed> seekers_;
  std::vector<Claim*> neediest_;
};

}  // namespace fairway::capacity::preemption
