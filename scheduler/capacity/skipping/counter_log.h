#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// What one round of multi-node placement did to the asks' counters. If it changed nothing else, the rounds after it
/// do the same until a counter reaches a threshold.
class CounterLog {
 public:
  void begin() { entries_.clear(); }

  /// Before a counter of the ask moves.
  void remember(AskState& ask) {
    if (!entries_.empty() && entries_.back().ask == &ask) return;
    entries_.push_back({&ask, ask.missed_opportunities, ask.missed_in_default_partition, ask.failed_retries});
  }

  /// Ends the round, and returns how many more like it are sure to follow.
  std::int64_t finish(const State& state);
  /// Moves the counters as so many of those would.
  void repeat(std::int64_t rounds) const;

 private:
  /// The counters before the round, and after `finish` how much each rose.
  struct Entry {
    AskState* ask = nullptr;
    std::int64_t missed = 0;
    std::int64_t missed_in_default_partition = 0;
    std::int64_t failed_retries = 0;
  };

  std::vector<Entry> entries_;
};

}  // namespace fairway::capacity
