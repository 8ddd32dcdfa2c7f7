#include "scheduler/capacity/skipping/retries.h"

#include <algorithm>
#include <vector>

namespace fairway::capacity {

void count_skipped_retries(const State& state, AskState& ask) {
  const Moment now = state.clock.now();
  if (!skips_retries(state, ask) || ask.retries_counted_to >= now) return;
  // With nothing left to ask for, a reservation is given up rather than retried.
  if (ask.count > 0) {
    std::int64_t retries = 0;
    for (const NodeId node : ask.reservations)
      retries += state.clock.count_heartbeats(node, ask.retries_counted_to, now);
    ask.failed_retries += retries;
    ask.missed_opportunities += retries;
  }
  ask.retries_counted_to = now;
}

Moment retry_reaching(const State& state, const AskState& ask, std::int64_t target) {
  const std::int64_t before_it = target - ask.failed_retries - 1;
  const std::int64_t laps = before_it / std::ssize(ask.reservations);
  // The ask will most likely have changed by then, so an earlier heartbeat that costs nothing to find will do.
  const Moment now = state.clock.now();
  if (laps > 0) return {now.time + laps * state.clock.interval_ms(), now.node};

  std::vector<Moment> lap;
  lap.reserve(ask.reservations.size());
  for (const NodeId node : ask.reservations) lap.push_back(state.clock.first_heartbeat(node, ask.retries_counted_to));
  const auto retry = lap.begin() + before_it;
  std::nth_element(lap.begin(), retry, lap.end());
  return *retry;
}

}  // namespace fairway::capacity
