#include "scheduler/capacity/preemption/selectors/for_reservations.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "scheduler/capacity/preemption/shares/ideal_shares.h"

namespace fairway::capacity::preemption {
namespace {

struct Prospect {
  NodeId node = 0;
  std::vector<Victim> victims;  ///< Tasks of leaves that owe something, newest first.
  float cost = 0;               ///< What would be killed, over what is reserved.
};

std::vector<Victim> tasks_of_debtors(Round& round, NodeId node) {
  std::vector<Victim> victims = victims_on(round.state, node);
  std::erase_if(victims, [&](const Victim& victim) {
    if (victim.is_master || victim.is_killable || !round.state.queues[victim.queue].config->live) return true;
    const Claim& claim = round.claim(victim.queue, round.state.partition_of(node));
    return !claim.may_owe || !round.is_positive(claim.owed) || round.is_nameless(victim.queue);
  });
  std::ranges::sort(victims, std::greater{}, &Victim::id);
  return victims;
}

/// Calls `take` with each victim that its leaf's debt and the budget cover, until the reservation would fit.
template <class Take>
bool make_room(Round& round, const Prospect& prospect, Take take) {
  const AmountCalculator& calculator = round.state.calculator;
  const NodeState& node = round.state.nodes[prospect.node];
  Amounts room = node.free_or_killable();
  for (const Victim& victim : prospect.victims) {
    Amounts& owed = round.claim(victim.queue, round.state.partition_of(prospect.node)).owed;
    if (!calculator.fits(victim.size, owed) || !calculator.fits(victim.size, round.budget)) continue;
    take(victim, owed);
    room += victim.size;
    if (calculator.fits(node.reservation.size, room)) return true;
  }
  return false;
}

std::optional<Prospect> prospect_of(Round& round, NodeId id) {
  const AmountCalculator& calculator = round.state.calculator;
  const NodeState& node = round.state.nodes[id];
  if (!round.claim(kRootQueue, round.state.partition_of(id)).may_owe) return {};
  if (calculator.fits(node.reservation.size, node.free_or_killable())) return {};
  Prospect prospect{id, tasks_of_debtors(round, id)};
  Amounts killed;
  const auto count = [&](const Victim& victim, const Amounts& /*owed*/) {
    if (!round.selection.contains(victim)) killed += victim.size;
  };
  if (!make_room(round, prospect, count)) return {};
  prospect.cost = calculator.ratio(killed, node.reservation.size);
  if (std::isnan(prospect.cost)) prospect.cost = HUGE_VALF;  // Java sorts NaN last.
  return prospect;
}

void clear_node(Round& round, const Prospect& prospect) {
  std::vector<const Victim*> taken;
  const bool is_enough = make_room(round, prospect, [&](const Victim& victim, Amounts& owed) {
    owed -= victim.size;
    round.budget -= victim.size;
    if (!round.selection.contains(victim)) taken.push_back(&victim);
  });
  for (const Victim* victim : taken) {
    if (is_enough) {
      round.selection.add(*victim);
    } else {
      // The debt is restored, but in Hadoop the budget stays spent.
      round.claim(victim->queue, round.state.partition_of(prospect.node)).owed += victim->size;
    }
  }
}

}  // namespace

void select_for_reservations(Round& round) {
  work_out_debts(round, Aim::kReservations);
  std::vector<Prospect> prospects;
  for (const NodeId node : reserved_nodes(round.state)) {
    if (auto prospect = prospect_of(round, node)) prospects.push_back(std::move(*prospect));
  }
  std::ranges::stable_sort(prospects, {}, &Prospect::cost);
  for (const Prospect& prospect : prospects) clear_node(round, prospect);
}

}  // namespace fairway::capacity::preemption
