#include "scheduler/capacity/skipping/retries.h"

#include <algorithm>
#include <vector>

#include "scheduler/capacity/allocation/offer.h"

namespace fairway::capacity {

namespace {

std::int64_t retries_between(const State& state, const AskState& ask, Moment from, Moment to) {
  std::int64_t retries = 0;
  if (!state.passes) {
    for (const NodeId node : ask.reservations) retries += state.clock.count_heartbeats(node, from, to);
  } else if (!ask.reservations.empty()) {
    const PassClock& passes = *state.passes;
    const Ring::Place first = passes.place_of(from);
    const Ring::Place end = passes.place_of(to);
    for (const NodeId node : ask.reservations) {
      retries += passes.first_offer(node, end).lap_start - passes.first_offer(node, first).lap_start;
    }
  }
  return retries;
}

Moment first_retry(const State& state, NodeId node, Moment from) {
  if (!state.passes) return state.clock.first_heartbeat(node, from);
  return state.passes->moment_at(state.passes->first_offer(node, state.passes->place_of(from)));
}

Moment laps_later(const State& state, Moment offer, std::int64_t laps) {
  if (!state.passes) return {offer.time + laps * state.clock.interval_ms(), offer.node};
  const Ring::Place place = state.passes->place_of(offer);
  return state.passes->moment_at({place.lap_start + laps, place.slot});
}

}  // namespace

void count_skipped_retries(const State& state, AskState& ask) {
  const Moment now = state.clock.now();
  if (!skips_retries(state, ask) || ask.retries_counted_to >= now) return;
  // With nothing left to ask for, a reservation is given up rather than retried.
  if (ask.count > 0) {
    const std::int64_t retries = retries_between(state, ask, ask.retries_counted_to, now);
    ask.failed_retries += retries;
    ask.missed_opportunities += retries;
  }
  ask.retries_counted_to = now;
}

void check_reserved_node_size(State& state, NodeId node) {
  AskState& ask = *state.nodes[node].reservation.ask;
  if (is_large_enough(state, node, ask.size)) return;
  count_skipped_retries(state, ask);
  ask.has_outgrown_a_node = true;
  for (const NodeId reserved : ask.reservations) state.note_change(reserved);
}

Moment retry_reaching(const State& state, const AskState& ask, std::int64_t target) {
  const std::int64_t before_it = target - ask.failed_retries - 1;
  const std::int64_t laps = before_it / std::ssize(ask.reservations);
  // The ask will most likely have changed by then, so an earlier heartbeat that costs nothing to find will do.
  if (laps > 0) return laps_later(state, state.clock.now(), laps);

  std::vector<Moment> lap;
  lap.reserve(ask.reservations.size());
  for (const NodeId node : ask.reservations) lap.push_back(first_retry(state, node, ask.retries_counted_to));
  const auto retry = lap.begin() + before_it;
  std::nth_element(lap.begin(), retry, lap.end());
  return *retry;
}

}  // namespace fairway::capacity
