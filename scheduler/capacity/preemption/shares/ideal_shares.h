#pragma once

// What each queue would hold if the cluster were shared out afresh, and so what each leaf owes.

#include "scheduler/capacity/preemption/round.h"

namespace fairway::capacity::preemption {

enum class Aim {
  kGuarantees,    ///< No leaf is given more than its guarantee or what it has.
  kReservations,  ///< The same, but reserved asks count as pending, and natural termination is not waited for.
  kBalance,       ///< What is left over is shared in proportion to the guarantees.
};

/// Sets every leaf's `owed`, and adds to the round's underserved leaves.
/// PreemptableResourceCalculator.computeIdealAllocation
void work_out_debts(Round& round, Aim aim);

}  // namespace fairway::capacity::preemption
