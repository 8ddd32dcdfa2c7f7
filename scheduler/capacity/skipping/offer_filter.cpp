#include "scheduler/capacity/skipping/offer_filter.h"

#include <algorithm>

#include "scheduler/capacity/allocation/walk.h"
#include "scheduler/capacity/skipping/retries.h"
#include "scheduler/capacity/skipping/stored_limits.h"

namespace fairway::capacity {
namespace {

/// Whether the ask would get a proposal from this node, which has no killable container.
bool suits(const State& state, const WalkTrace::NearMiss& miss, NodeId node) {
  const AskState& ask = *miss.ask;
  if (!is_large_enough(state, node, ask.size)) return false;
  const bool wanted = state.calculator.fits(ask.size, state.nodes[node].free) ? miss.may_start : miss.may_reserve;
  if (wanted && state.gangs != nullptr && state.gangs->keeps_out(ask, node, false)) return false;
  return wanted && (ask.relax || accepted_locality(state, ask, node, ask.missed_opportunities + 1));
}

/// On heartbeats, whatever lets a retry succeed also puts the node on the calendar. Passes have none.
bool needs_retry(const State& state, const NodeState& node) {
  const AskState& ask = *node.reservation.ask;
  return !skips_retries(state, ask) || (state.passes && (ask.count == 0 || state.calculator.fits(ask.size, node.free)));
}

}  // namespace

void OfferFilter::survey_nodes() {
  always_offered_.reset(ring_.slot_count());
  for (Watch& watch : watches_) watch.walkable.reset(ring_.slot_count());
  rooms_.resize(ring_.slot_count());
  for (NodeId node = 0; node < state_.nodes.size(); ++node) classify(node);
  state_.note_change();
}

void OfferFilter::add(NodeId node) {
  always_offered_.insert_slot(ring_.slot_of(node));
  for (Watch& watch : watches_) watch.walkable.insert_slot(ring_.slot_of(node));
  rooms_.emplace(rooms_.begin() + ring_.slot_of(node));
  classify(node);
  state_.note_change();
}

void OfferFilter::drop(NodeId node) {
  always_offered_.set(ring_.slot_of(node), false);
  watches_[state_.partition_of(node)].walkable.set(ring_.slot_of(node), false);
  state_.note_change();
}

void OfferFilter::classify(NodeId node) {
  const NodeState& account = state_.nodes[node];
  if (!account.live) return;
  const std::size_t slot = ring_.slot_of(node);
  rooms_[slot] = account.free;
  always_offered_.set(slot, !state_.news.skips || !account.killables.empty() ||
                                (account.is_reserved() && needs_retry(state_, account)));
  watches_[account.partition].walkable.set(slot, gets_walk(state_, account));
}

bool OfferFilter::would_get_proposal(const WalkTrace& trace, std::size_t slot) const {
  const Room& room = rooms_[slot];
  const NodeId node = ring_.node_at(slot);
  const auto suits_any = [&](const std::vector<WalkTrace::NearMiss>& misses) {
    return std::any_of(misses.begin(), misses.end(), [&](const WalkTrace::NearMiss& miss) {
      return miss.least_room.fits_in(room) && suits(state_, miss, node);
    });
  };
  return suits_any(trace.near_misses) ||
         (!trace.host_bound_misses.empty() && trace.is_named(state_.ledger.nodes()[node].host) &&
          suits_any(trace.host_bound_misses));
}

bool OfferFilter::is_quiet(const Watch& watch) const {
  return watch.traced_at == state_.news.changes && watch.trace.holds_until >= state_.clock.now();
}

Moment OfferFilter::quiet_until() const {
  Moment until = kNever;
  for (const Watch& watch : watches_) {
    if (is_quiet(watch)) until = std::min(until, watch.trace.holds_until);
  }
  return until;
}

Ring::Place OfferFilter::first_needed(Place end) const {
  end = ring_.find(always_offered_, end);
  for (PartitionId partition = 0; partition < watches_.size(); ++partition) {
    const Watch& watch = watches_[partition];
    if (!is_quiet(watch) && has_demand(state_, partition)) end = ring_.find(watch.walkable, end);
  }
  for (const Watch& watch : watches_) {
    const WalkTrace& trace = watch.trace;
    if (!trace.has_misses() || !is_quiet(watch)) continue;
    end = ring_.find(watch.walkable, end, [&](std::size_t slot) {
      return trace.least_room.fits_in(rooms_[slot]) && would_get_proposal(trace, slot);
    });
  }
  return end;
}

std::vector<Ring::Place> OfferFilter::skip_to(Place end) {
  const auto examines = [&](const Watch& watch) { return watch.trace.examined_apps && is_quiet(watch); };
  const bool contested =
      are_limits_contested(state_, [&](PartitionId partition) { return watches_[partition].trace.examined_apps; });
  std::vector<Place> last_walks;
  for (const Watch& watch : watches_) {
    if ((watch.trace.counters.empty() && !contested) || !examines(watch)) continue;
    std::int64_t walks = ring_.count(watch.walkable, end);
    if (contested && walks > 0) {
      last_walks.push_back(ring_.find_last(watch.walkable, end));
      --walks;
    }
    for (std::int64_t* counter : watch.trace.counters) *counter += walks;
  }
  std::sort(last_walks.begin(), last_walks.end());
  return last_walks;
}

}  // namespace fairway::capacity
