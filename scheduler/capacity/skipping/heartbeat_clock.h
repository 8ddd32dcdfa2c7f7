#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "scheduler/capacity/skipping/slot_set.h"
#include "scheduler/capacity/state/moment.h"
#include "scheduler/cluster/records.h"

namespace fairway::capacity {

/// When each node heartbeats, and how far through that sequence the run is.
/// The nodes stand in a ring of slots in order of phase, and one lap of the ring takes one heartbeat interval.
class HeartbeatClock {
 public:
  /// A `Moment` as a lap and the first slot at or after it. One past the last slot also serves.
  struct Place {
    Millis lap_start = 0;
    std::size_t slot = 0;

    friend auto operator<=>(const Place&, const Place&) = default;
  };

  explicit HeartbeatClock(Millis interval_ms) : interval_ms_{interval_ms} {}

  /// Gives every node a new slot.
  void arrange(const std::vector<Node>& nodes);

  [[nodiscard]] Millis interval_ms() const { return interval_ms_; }
  [[nodiscard]] std::size_t slot_count() const { return ring_.size(); }
  [[nodiscard]] std::size_t slot_of(NodeId node) const { return phases_[node].slot; }
  [[nodiscard]] NodeId node_at(std::size_t slot) const { return ring_[slot].node; }
  [[nodiscard]] Millis phase_of(NodeId node) const { return phases_[node].phase; }

  /// The heartbeat under way, or else the first place that has not been passed.
  [[nodiscard]] Moment now() const { return now_; }
  void move_to(Moment moment, Place place) {
    now_ = moment;
    place_ = place;
  }
  void finish_heartbeat() { move_to(now_.just_after(), {place_.lap_start, place_.slot + 1}); }

  [[nodiscard]] Place place_of(Moment moment) const;
  /// As `place_of`, for a heartbeat that a node really makes.
  [[nodiscard]] Place place_of_heartbeat(Moment moment) const {
    return {moment.time - phase_of(moment.node), slot_of(moment.node)};
  }
  [[nodiscard]] Moment moment_at(Place place) const {
    return {place.lap_start + ring_[place.slot].time, ring_[place.slot].node};
  }

  /// The node's first heartbeat at or after `from`.
  [[nodiscard]] Moment first_heartbeat(NodeId node, Moment from) const {
    return {first_lap(node, from) * interval_ms_ + phase_of(node), node};
  }
  /// How often the node heartbeats in [from, to).
  [[nodiscard]] std::int64_t count_heartbeats(NodeId node, Moment from, Moment to) const {
    return first_lap(node, to) - first_lap(node, from);
  }

  // Over the heartbeats of `set` from now up to `end`.

  /// The first whose node `accepts` takes, or `end`. Each node is tried once.
  template <class Predicate>
  Place find(const SlotSet& set, Place end, Predicate accepts) const {
    if (set.size() == 0) return end;
    const auto accepts_slot = [&](std::size_t slot) { return accepts(node_at(slot)); };
    const std::size_t stop = end.lap_start > place_.lap_start ? ring_.size() : end.slot;
    if (const std::size_t slot = set.find(place_.slot, stop, accepts_slot); slot < stop)
      return {place_.lap_start, slot};
    if (end.lap_start <= place_.lap_start) return end;
    const Millis next_lap = place_.lap_start + interval_ms_;
    const std::size_t next_stop = end.lap_start > next_lap ? place_.slot : std::min(place_.slot, end.slot);
    const std::size_t slot = set.find(0, next_stop, accepts_slot);
    return slot < next_stop ? Place{next_lap, slot} : end;
  }
  [[nodiscard]] std::int64_t count(const SlotSet& set, Place end) const;
  /// There must be one.
  [[nodiscard]] Place find_last(const SlotSet& set, Place end) const;

 private:
  struct Phase {
    Millis phase = 0;
    std::size_t slot = 0;
  };

  /// The division does not depend on the node, so a loop over nodes makes it once.
  [[nodiscard]] std::int64_t first_lap(NodeId node, Moment from) const {
    const bool is_passed = phase_of(node) < from.time % interval_ms_ + (node < from.node ? 1 : 0);
    return from.time / interval_ms_ + (is_passed ? 1 : 0);
  }

  Millis interval_ms_;
  std::vector<Moment> ring_;   ///< The heartbeats of the first lap.
  std::vector<Phase> phases_;  ///< By node.
  Moment now_;
  Place place_;
};

}  // namespace fairway::capacity
