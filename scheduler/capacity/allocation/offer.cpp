#include "scheduler/capacity/allocation/offer.h"

#include <optional>

#include "scheduler/capacity/allocation/starvation.h"
#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/preemption/killables.h"
#include "scheduler/capacity/skipping/retries.h"

namespace fairway::capacity {
namespace {

/// What an ask may do with a node, whichever node it is.
struct Terms {
  bool may_start = false;
  bool may_reserve = false;
  NodeId unreserves = kNoId;
};

/// The ask may start only by giving up its first reservation that holds `amount`.
Terms terms_in_return_for(const State& state, const Offer& offer, const AskState& ask, const Resources& amount) {
  if (!may_unreserve_in(state, offer.partition)) return {true, false};
  for (const NodeId node : ask.reservations) {
    if (state.calculator.fits(amount, ask.was_resized ? state.nodes[node].reservation.size : ask.size)) {
      return {true, false, node};
    }
    if (!ask.was_resized) break;
  }
  return {};
}

Terms terms_for(const State& state, const Offer& offer, AskState& ask, const Resources& headroom,
                const Resources& user_excess) {
  const bool may_take = may_take_another(state, ask, offer.trace);
  if (!state.config.reservations_continue_looking) return {true, may_take};
  const Calculator& calculator = state.calculator;
  if (!calculator.fits(ask.size, headroom) || !user_excess.is_zero()) {
    const Resources excess = calculator.max(state.ledger.total(), ask.size - headroom, user_excess);
    if (calculator.any_above_zero(excess)) return terms_in_return_for(state, offer, ask, excess);
  }
  return may_take ? Terms{true, true} : terms_in_return_for(state, offer, ask, ask.size);
}

bool propose(State& state, const Offer& offer, AskState& ask, Locality locality, const Terms& terms) {
  const NodeState& node = state.nodes[offer.node];
  Proposal& proposal = offer.proposal;
  bool has_room = state.calculator.fits(ask.size, node.free);
  if (!has_room && !is_large_enough(state, offer.node, ask.size)) return false;
  proposal.victims.clear();
  if (!has_room && !node.killables.empty()) {
    proposal.victims = choose_victims(state, ask, offer.node);
    has_room = !proposal.victims.empty();
  }
  if (!(has_room ? terms.may_start : terms.may_reserve)) return false;
  if (state.gangs != nullptr && state.gangs->keeps_out(ask, offer.node, !has_room)) return false;

  proposal.ask = &ask;
  proposal.reserves = !has_room;
  proposal.locality = locality;
  proposal.mode = offer.mode;
  proposal.unreserves = has_room ? terms.unreserves : kNoId;
  if (proposal.unreserves != kNoId) refresh_user_limits_for(*ask.app);
  if (locality == Locality::kNode || (locality == Locality::kRack && state.config.rack_locality_full_reset)) {
    ask.missed_opportunities = 0;
  }
  if (offer.partition == kDefaultPartition) ask.missed_in_default_partition = 0;
  return true;
}

/// Empty when the app's next ask is to be tried.
std::optional<Outcome> offer_node(State& state, const Offer& offer, AskState& ask, const Terms& terms) {
  if (ask.names_places()) count_skipped_retries(state, ask);
  const std::int64_t missed = ++ask.missed_opportunities;
  const std::optional<Locality> locality = accepted_locality(state, ask, offer.node, missed);
  if (locality && propose(state, offer, ask, *locality, terms)) return Outcome::kProposed;

  offer.trace.add({&ask, terms.may_start, terms.may_reserve});
  if (!ask.relax) {
    --ask.missed_opportunities;
    return std::nullopt;
  }
  if (ask.names_places()) {
    offer.trace.counters.push_back(&ask.missed_opportunities);
    if (!is_done_waiting(state, ask, missed)) offer.trace.repeats = false;
  }
  return Outcome::kNothing;
}

/// An ask may borrow a shared label only once it has let as many heartbeats pass as there are nodes.
bool counts_towards_borrowing(const State& state, const Offer& offer, AskState& ask) {
  if (ask.partition != kDefaultPartition) return false;
  offer.trace.counters.push_back(&ask.missed_in_default_partition);
  if (++ask.missed_in_default_partition >= state.ledger.live_nodes()) return true;
  if (offer.mode == Mode::kBorrowedLabel) offer.trace.repeats = false;
  return false;
}

}  // namespace

Outcome offer_to_app(State& state, const Offer& offer, AppState& app, const Resources& headroom,
                     const Resources& user_excess) {
  if (state.gangs != nullptr && state.gangs->is_waiting(app)) return Outcome::kNothing;
  const bool borrows = offer.mode == Mode::kBorrowedLabel;
  for (AskState* ask : app.open_asks) {
    if (borrows && ask->stage == kMasterStage && !state.masters_may_borrow_labels) return Outcome::kNothing;
    const bool is_for_here = ask->partition == (borrows ? kDefaultPartition : offer.partition);
    if (!is_for_here && state.has(Difference::kLabelBeforeHeadroom)) continue;
    if (!state.config.reservations_continue_looking && !may_take_another(state, *ask, offer.trace)) continue;
    if (!fits_headroom(state, *ask, offer.partition, headroom)) return Outcome::kNoHeadroom;
    const bool may_borrow = state.has_shared_labels && counts_towards_borrowing(state, offer, *ask);
    if (borrows && !may_borrow) return Outcome::kNothing;
    if (!is_for_here) continue;
    const Terms terms = terms_for(state, offer, *ask, headroom, user_excess);
    if (const auto outcome = offer_node(state, offer, *ask, terms)) return *outcome;
  }
  return Outcome::kNothing;
}

}  // namespace fairway::capacity
