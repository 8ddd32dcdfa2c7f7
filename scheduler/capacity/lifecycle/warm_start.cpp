#include "scheduler/capacity/lifecycle/warm_start.h"

#include <utility>

#include "scheduler/capacity/allocation/heartbeat.h"

namespace fairway::capacity {

bool WarmStart::advance(State& state) {
  // An ask lets at most one round pass for the sake of its nodes, and one for its racks.
  constexpr std::size_t kQuietRounds = 3;
  const std::int64_t starts = state.starts_and_ends;
  // The clock stands still, so it cannot count the retries of reservations.
  const bool skips = std::exchange(state.news.skips, false);
  while (state.starts_and_ends == starts && heartbeats_since_start_++ < kQuietRounds * state.nodes.size()) {
    const auto node = static_cast<NodeId>(heartbeats_++ % state.nodes.size());
    heartbeat(state, node);
    if (state.nodes[node].is_reserved()) state.nodes[node].reservation.ask->retries_counted_to = state.clock.now();
  }
  state.news.skips = skips;
  state.note_change();
  if (state.starts_and_ends == starts) return false;
  heartbeats_since_start_ = 0;
  return true;
}

}  // namespace fairway::capacity
