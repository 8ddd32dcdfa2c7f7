#include "scheduler/volcano/quiet_sessions.h"

#include <algorithm>

namespace fairway::volcano {

void QuietSessions::note(std::int64_t number, std::size_t start, const Decisions& decisions, const State& state) {
  if (cycle_) return;
  seen_.try_emplace({start, number % decisions.turns, nominations_}, number);
  nominations_ ^= decisions.nominations;
  const auto earlier = seen_.find({state.search.start(), (number + 1) % decisions.turns, nominations_});
  if (earlier != seen_.end()) {
    cycle_ = {number + 1 - earlier->second};
    return;
  }
  if (state.search.start_mattered || decisions.nominations != 0) {
    indifferent_ = 0;
    return;
  }
  if (indifferent_++ == 0) start_before_indifferent_ = start;
  if (indifferent_ < decisions.turns) return;
  const std::size_t nodes = std::max<std::size_t>(1, state.nodes.live().size());
  cycle_ = {indifferent_, (state.search.start() + nodes - start_before_indifferent_ % nodes) % nodes};
}

}  // namespace fairway::volcano
