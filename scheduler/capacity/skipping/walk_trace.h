#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "scheduler/capacity/app_state.h"

namespace fairway::capacity {

/// What a walk that proposed nothing says about the walks after it. Until something changes, each of them takes the
/// same path, so this is enough to tell which node would get a proposal and what the others would do.
struct WalkTrace {
  /// An ask that passed every limit and that only this node kept from a proposal.
  struct NearMiss {
    const AskState* ask = nullptr;
    bool may_start = false;    ///< On a node with room.
    bool may_reserve = false;  ///< On a node without.
  };

  std::vector<NearMiss> near_misses;
  std::vector<std::int64_t*> counters;  ///< Each walk raises these by one.
  Beat holds_until = kNeverBeat;        ///< The retry after which an ask may reserve again.
  bool examined_apps = false;           ///< So it stored a leaf's limit.
  bool repeats = false;                 ///< False if a proposal was made, or a counter has a threshold to reach.

  void begin() {
    near_misses.clear();
    counters.clear();
    holds_until = kNeverBeat;
    examined_apps = false;
    repeats = true;
  }

  void add(const NearMiss& miss) {
    if (!miss.may_start && !miss.may_reserve) return;
    if (miss.ask->relax) {
      // Any node that suits one relaxed ask suits all of its size.
      const auto same = std::find_if(near_misses.begin(), near_misses.end(), [&](const NearMiss& known) {
        return known.ask->relax && known.ask->size == miss.ask->size;
      });
      if (same != near_misses.end()) {
        same->may_start = same->may_start || miss.may_start;
        same->may_reserve = same->may_reserve || miss.may_reserve;
        return;
      }
    }
    near_misses.push_back(miss);
  }
};

}  // namespace fairway::capacity
