#include "scheduler/capacity/skipping/skipper.h"

#include <algorithm>
#include <utility>

#include "scheduler/capacity/allocation/heartbeat.h"
#include "scheduler/capacity/allocation/offer.h"
#include "scheduler/capacity/allocation/walk.h"
#include "scheduler/capacity/skipping/retries.h"

namespace fairway::capacity {
namespace {

constexpr auto kAnyNode = [](NodeId) { return true; };

}  // namespace

void Skipper::survey_nodes() {
  state_.clock.arrange(state_.ledger.nodes());
  always_visited_.reset(state_.clock.slot_count());
  for (Watch& watch : watches_) watch.walkable.reset(state_.clock.slot_count());
  rooms_.resize(state_.nodes.size());
  for (NodeId node = 0; node < state_.nodes.size(); ++node) classify(node);
  limit_ = kNever;
  ++state_.changes;
}

bool Skipper::visit_next(Moment limit) {
  for (const NodeId node : state_.changed_nodes) classify(node);
  state_.changed_nodes.clear();
  HeartbeatClock& clock = state_.clock;
  if (limit != limit_) {
    limit_ = limit;
    limit_place_ = clock.place_of(limit);
  }

  Moment appointment = state_.calendar.first_moment(limit);
  for (const Watch& watch : watches_) {
    if (is_quiet(watch)) appointment = std::min(appointment, watch.trace.holds_until);
  }
  const Place end = appointment < limit ? clock.place_of_heartbeat(appointment) : limit_place_;
  const Place next = first_needed(end);
  skip_to(next);
  if (next == end && appointment >= limit) {
    clock.move_to(limit, limit_place_);
    return false;
  }
  clock.move_to(clock.moment_at(next), next);
  visit(clock.now().node);
  clock.finish_heartbeat();
  return true;
}

void Skipper::classify(NodeId node) {
  const NodeState& account = state_.nodes[node];
  const Node& record = state_.ledger.nodes()[node];
  const std::size_t slot = state_.clock.slot_of(node);
  rooms_[node] = {account.free.memory_mib(), account.free.vcores(), account.free.gpus()};
  const bool retries_for_real = account.is_reserved() && !skips_retries(state_, *account.reservation.ask);
  always_visited_.set(slot, record.live && (!state_.skips || retries_for_real || !account.killables.empty()));
  watches_[record.partition].walkable.set(slot, record.live && gets_walk(state_, account));
}

bool Skipper::would_get_proposal(const WalkTrace& trace, NodeId node) const {
  const Room& room = rooms_[node];
  const auto may_fit = [&](const Resources& size) {
    return size.memory_mib() <= room[kMemory] &&
           (!state_.calculator.is_dominant() || (size.vcores() <= room[kVcores] && size.gpus() <= room[kGpus]));
  };
  const auto suits_any = [&](const std::vector<WalkTrace::NearMiss>& misses) {
    return std::any_of(misses.begin(), misses.end(), [&](const WalkTrace::NearMiss& miss) {
      return (miss.may_reserve || may_fit(miss.ask->size)) && suits(state_, miss, node);
    });
  };
  return suits_any(trace.near_misses) ||
         (!trace.host_bound_misses.empty() && trace.is_named(state_.ledger.nodes()[node].host) &&
          suits_any(trace.host_bound_misses));
}

bool Skipper::is_quiet(const Watch& watch) const {
  return watch.traced_at == state_.changes && watch.trace.holds_until >= state_.clock.now();
}

Skipper::Place Skipper::first_needed(Place end) const {
  const HeartbeatClock& clock = state_.clock;
  end = clock.find(always_visited_, end, kAnyNode);
  for (PartitionId partition = 0; partition < watches_.size(); ++partition) {
    const Watch& watch = watches_[partition];
    if (!is_quiet(watch) && has_demand(state_, partition)) end = clock.find(watch.walkable, end, kAnyNode);
  }
  for (const Watch& watch : watches_) {
    const WalkTrace& trace = watch.trace;
    if ((trace.near_misses.empty() && trace.host_bound_misses.empty()) || !is_quiet(watch)) continue;
    end = clock.find(watch.walkable, end, [&](NodeId node) { return would_get_proposal(trace, node); });
  }
  return end;
}

void Skipper::skip_to(Place end) {
  HeartbeatClock& clock = state_.clock;
  // Walks in two partitions may store different limits in one leaf, and the last one stands: so the last is real.
  const auto examines = [&](const Watch& watch) { return watch.trace.examined_apps && is_quiet(watch); };
  const bool contested = watches_.size() > 1 && std::count_if(watches_.begin(), watches_.end(), examines) > 1;
  std::vector<Place> last_walks;
  for (const Watch& watch : watches_) {
    if ((watch.trace.counters.empty() && !contested) || !examines(watch)) continue;
    std::int64_t walks = clock.count(watch.walkable, end);
    if (contested && walks > 0) {
      last_walks.push_back(clock.find_last(watch.walkable, end));
      --walks;
    }
    for (std::int64_t* counter : watch.trace.counters) *counter += walks;
  }
  std::sort(last_walks.begin(), last_walks.end());
  for (const Place place : last_walks) {
    clock.move_to(clock.moment_at(place), place);
    visit(clock.now().node);
  }
}

void Skipper::visit(NodeId node) {
  ++visited_;
  Watch& watch = watches_[state_.partition_of(node)];
  if (heartbeat(state_, node, watch.trace)) watch.traced_at = watch.trace.repeats ? state_.changes : -1;
}

}  // namespace fairway::capacity
