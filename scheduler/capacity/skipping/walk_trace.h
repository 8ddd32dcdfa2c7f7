#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "scheduler/capacity/state/app_state.h"

namespace fairway::capacity {

/// What a walk that proposed nothing says about the walks after it. Until something changes, each of them takes the
/// same path, so this is enough to tell which node would get a proposal and what the others would do.
struct WalkTrace {
  using Room = BasicResources<kUsualResourceTypes>;

  /// An ask that passed every limit and that only this node kept from a proposal.
  struct NearMiss {
    const AskState* ask = nullptr;
    bool may_start = false;    ///< On a node with room.
    bool may_reserve = false;  ///< On a node without.
    Room least_room;           ///< No node with less suits it.
  };

  std::vector<NearMiss> near_misses;
  std::vector<NearMiss> host_bound_misses;  ///< Of strict asks that name only nodes.
  std::vector<std::int64_t> host_named_in;  ///< By `HostId`: the last walk in which one of those named it.
  std::int64_t walks = 0;
  std::vector<std::int64_t*> counters;  ///< Each walk raises these by one.
  Moment holds_until = kNever;          ///< After it, an ask may be free to reserve again.
  bool examined_apps = false;           ///< So it stored a leaf's limit.
  bool repeats = false;                 ///< False if a proposal was made, or a counter has a threshold to reach.

  void begin() {
    ++walks;
    near_misses.clear();
    host_bound_misses.clear();
    counters.clear();
    holds_until = kNever;
    examined_apps = false;
    repeats = true;
  }

  void add(const NearMiss& miss) {
    const AskState& ask = *miss.ask;
    if (!ask.relax && std::none_of(ask.racks.begin(), ask.racks.end(), [](auto rack) { return rack.named; })) {
      add_host_bound(miss);
      return;
    }
    if (miss.ask->relax) {
      // Any node that suits one relaxed ask suits all of its size.
      const auto same = std::find_if(near_misses.begin(), near_misses.end(), [&](const NearMiss& known) {
        return known.ask->relax && known.ask->size == miss.ask->size;
      });
      if (same != near_misses.end()) {
        same->may_start = same->may_start || miss.may_start;
        same->may_reserve = same->may_reserve || miss.may_reserve;
        same->least_room = each_min(same->least_room, miss.least_room);
        return;
      }
    }
    near_misses.push_back(miss);
  }

  [[nodiscard]] bool is_named(HostId host) const { return host < host_named_in.size() && host_named_in[host] == walks; }

 private:
  void add_host_bound(const NearMiss& miss) {
    host_bound_misses.push_back(miss);
    for (const HostId host : miss.ask->hosts) {
      if (host >= host_named_in.size()) host_named_in.resize(host + 1);
      host_named_in[host] = walks;
    }
  }
};

}  // namespace fairway::capacity
