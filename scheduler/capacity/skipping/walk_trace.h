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
    Amounts size;
    /// It takes any node that another such ask of its size would: it is relaxed, and no gang's rules apply.
    bool is_plain = true;
    bool may_start = false;    ///< On a node with room.
    bool may_reserve = false;  ///< On a node without.
    Room least_room;           ///< No node with less suits it.
  };

  std::vector<NearMiss> near_misses;
  std::vector<NearMiss> host_bound_misses;  ///< Of strict asks that name only nodes.
  std::vector<std::int64_t> host_named_in;  ///< By `HostId`: the last walk in which one of those named it.
  Room least_room;                          ///< Of all misses, type by type.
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
    if (miss.is_plain) {
      for (NearMiss& known : near_misses) {
        if (known.size != miss.size || !known.is_plain) continue;
        if ((known.may_start || !miss.may_start) && (known.may_reserve || !miss.may_reserve)) return;
        known.may_start = known.may_start || miss.may_start;
        known.may_reserve = known.may_reserve || miss.may_reserve;
        known.least_room = each_min(known.least_room, miss.least_room);
        least_room = each_min(least_room, miss.least_room);
        return;
      }
    }
    least_room = has_misses() ? each_min(least_room, miss.least_room) : miss.least_room;
    if (!miss.ask->relax && std::ranges::none_of(miss.ask->racks, &AskState::Rack::named)) return add_host_bound(miss);
    near_misses.push_back(miss);
  }

  [[nodiscard]] bool has_misses() const { return !near_misses.empty() || !host_bound_misses.empty(); }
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
