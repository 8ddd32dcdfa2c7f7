#include "scheduler/capacity/preemption/selectors/debts.h"

#include <algorithm>

namespace fairway::capacity::preemption {

bool Debts::has(PartitionId partition) const {
  return std::ranges::find(debts_, partition, &Debt::partition) != debts_.end();
}

bool Debts::collect(const Victim& victim) {
  const State& state = round_.state;
  const AmountCalculator& calculator = state.calculator;
  const auto debt = std::ranges::find(debts_, state.partition_of(victim.node), &Debt::partition);
  if (debt == debts_.end() || round_.selection.contains(victim)) return false;

  // Hadoop makes a settled type count as overpaid, which tips the comparison that closes the debt.
  Amounts& amount = debt->amount;
  const ResourceTypes& types = state.ledger.types();
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (amount[type] == 0 && types.is_declared(type)) amount[type] = -1;
  }
  if (!calculator.any_above_zero(amount) || !calculator.fits(victim.size, round_.budget)) return false;
  const Amounts rest = amount - victim.size;
  const bool helps = is_conservative_ ? !calculator.any_at_most_zero(amount)
                                      : state.compare(each_max(rest, {}), each_max(amount, {})) < 0;
  if (!helps) return false;

  amount = rest;
  if (!round_.is_positive(rest)) debts_.erase(debt);
  round_.budget -= victim.size;
  round_.selection.add(victim);
  return true;
}

void credit(const Round& round, Amounts& owed, const Victim& victim) {
  const State& state = round.state;
  if (state.calculator.compare(state.total(state.partition_of(victim.node)), owed, victim.size) > 0) {
    owed -= victim.size;
  }
}

}  // namespace fairway::capacity::preemption
