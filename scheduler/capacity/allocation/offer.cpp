#include "scheduler/capacity/allocation/offer.h"

#include <optional>

#include "scheduler/capacity/allocation/node_order.h"
#include "scheduler/capacity/allocation/starvation.h"
#include "scheduler/capacity/limits/queue_limits.h"
#include "scheduler/capacity/limits/user_limits.h"
#include "scheduler/capacity/preemption/killables.h"
#include "scheduler/capacity/state/opportunities.h"

namespace fairway::capacity {
namespace {

/// The ask may start only by giving up its first reservation that holds `amount`.
/// FiCaSchedulerApp.findNodeToUnreserve
Terms terms_in_return_for(const State& state, const Offer& offer, const AskState& ask, const Amounts& amount) {
  if (!may_unreserve_in(state, offer.partition)) return {true, false};
  for (const NodeId node : ask.reservations) {
    if (state.calculator.fits(amount, ask.was_resized ? state.nodes[node].reservation.size : ask.size)) {
      return {true, false, node};
    }
    if (!ask.was_resized) break;
  }
  return {};
}

/// The first half of RegularContainerAllocator.assignContainer.
Terms terms_for(const State& state, const Offer& offer, AskState& ask, const Amounts& headroom,
                const Amounts& user_excess) {
  if (!state.config.reservations_continue_looking) return {true, may_take_another(state, ask)};
  const AmountCalculator& calculator = state.calculator;
  if (!calculator.fits(ask.size, headroom) || !user_excess.is_zero()) {
    const Amounts excess = state.cluster.max(ask.size - headroom, user_excess);
    if (calculator.any_above_zero(excess)) return terms_in_return_for(state, offer, ask, excess);
  }
  return may_take_another(state, ask) ? Terms{true, true} : terms_in_return_for(state, offer, ask, ask.size);
}

/// Fills the proposal if the ask could start on the node, or reserve it. The second half of that method.
[[gnu::always_inline]] inline bool try_node(State& state, const Offer& offer, AskState& ask, NodeId id,
                                            const Terms& terms) {
  const std::optional<Locality> locality = accepted_locality(state, ask, id, count_opportunity(state, ask));
  if (!locality) return false;
  const NodeState& node = state.nodes[id];
  Proposal& proposal = offer.proposal;
  bool has_room = state.calculator.fits(ask.size, node.free);
  if (!has_room && !is_large_enough(state, id, ask.size)) return false;
  proposal.victims.clear();
  if (!has_room && !node.killables.empty()) {
    proposal.victims = choose_victims(state, ask, id);
    has_room = !proposal.victims.empty();
  }
  if (!(has_room ? terms.may_start : terms.may_reserve)) return false;
  if (state.gangs != nullptr && state.gangs->keeps_out(ask, id, !has_room)) return false;

  proposal.ask = &ask;
  proposal.node = id;
  proposal.reserves = !has_room;
  proposal.locality = *locality;
  proposal.mode = offer.mode;
  proposal.unreserves = has_room ? terms.unreserves : kNoId;
  return true;
}

/// RegularContainerAllocator.doAllocation
Outcome propose(State& state, const Offer& offer, AskState& ask) {
  const Locality locality = offer.proposal.locality;
  if (offer.proposal.unreserves != kNoId) refresh_user_limits_for(*ask.app);
  const bool is_near =
      locality == Locality::kNode || (locality == Locality::kRack && state.config.rack_locality_full_reset);
  reset_opportunities(state, ask, is_near, offer.partition == kDefaultPartition);
  return Outcome::kProposed;
}

/// Empty when the app's next ask is to be tried. RegularContainerAllocator.tryAllocateOnNode
[[gnu::always_inline]] inline std::optional<Outcome> offer_node(State& state, const Offer& offer, AskState& ask,
                                                                NodeId node, const Terms& terms) {
  if (try_node(state, offer, ask, node, terms)) return propose(state, offer, ask);
  pass_up(state, ask, terms);
  return ask.relax ? std::optional{Outcome::kNothing} : std::nullopt;
}

/// An ask may borrow a shared label only once it has let as many offers pass as there are nodes.
bool must_wait_to_borrow(State& state, const Offer& offer, AskState& ask) {
  const bool may_borrow = state.has_shared_labels && ask.partition == kDefaultPartition &&
                          count_default_opportunity(state, ask, offer.mode);
  return offer.mode == Mode::kBorrowedLabel && !may_borrow;
}

/// The first node with room wins, and only the last can be reserved. RegularContainerAllocator.allocate
[[gnu::noinline]] std::optional<Outcome> offer_candidates(State& state, const Offer& offer, AskState& ask,
                                                          const Terms& terms) {
  const bool checks_each = state.has_shared_labels && state.has(Difference::kChecksForEachNode);
  if (state.has(Difference::kTemplateSeesOneNode) && ask.app->queue->config->kind == QueueKind::kManagedLeaf) {
    if (checks_each && must_wait_to_borrow(state, offer, ask)) return Outcome::kNothing;
    return offer_node(state, offer, ask, offer.candidates->first_to_join(), terms);
  }
  const NodeId last = offer.candidates->entries().rbegin()->node;
  // Nothing reads the counters of such an ask, so the nodes without room need not be tried.
  if (!checks_each && !ask.names_places() && state.gangs == nullptr && state.killables.empty()) {
    return offer_node(state, offer, ask, terms.may_start ? offer.candidates->first_with_room(state, ask.size) : last,
                      terms);
  }
  for (const NodeOrder::Entry& entry : offer.candidates->entries()) {
    if (entry.node == last) break;
    if (state.config.skips_reserved_nodes && state.nodes[entry.node].is_reserved()) continue;
    if (checks_each && must_wait_to_borrow(state, offer, ask)) continue;
    if (!try_node(state, offer, ask, entry.node, terms)) {
      pass_up(state, ask, terms);
    } else if (!offer.proposal.reserves) {
      return propose(state, offer, ask);
    }
  }
  if (checks_each && must_wait_to_borrow(state, offer, ask)) return Outcome::kNothing;
  return offer_node(state, offer, ask, last, terms);
}

}  // namespace

Outcome offer_to_app(State& state, const Offer& offer, AppState& app, const Amounts& headroom,
                     const Amounts& user_excess) {
  if (state.gangs != nullptr && state.gangs->is_waiting(app)) return Outcome::kNothing;
  const bool borrows = offer.mode == Mode::kBorrowedLabel;
  for (AskState* ask : app.open_asks) {
    if (borrows && ask->stage == kMasterStage && !state.masters_may_borrow_labels) return Outcome::kNothing;
    const bool is_for_here = ask->partition == (borrows ? kDefaultPartition : offer.partition);
    if (!is_for_here && state.has(Difference::kLabelBeforeHeadroom)) continue;
    if (!state.config.reservations_continue_looking && !may_take_another(state, *ask)) continue;
    if (!fits_headroom(state, *ask, offer.partition, headroom)) return Outcome::kNoHeadroom;
    const bool waits_by_node = offer.candidates != nullptr && state.has(Difference::kChecksForEachNode);
    if (!waits_by_node && must_wait_to_borrow(state, offer, *ask)) return Outcome::kNothing;
    if (!is_for_here) continue;

    const Terms terms = terms_for(state, offer, *ask, headroom, user_excess);
    const std::optional<Outcome> outcome = offer.candidates != nullptr
                                               ? offer_candidates(state, offer, *ask, terms)
                                               : offer_node(state, offer, *ask, offer.node, terms);
    if (outcome) return *outcome;
  }
  return Outcome::kNothing;
}

}  // namespace fairway::capacity
