#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/capacity/clock/ring.h"
#include "scheduler/capacity/state/moment.h"
#include "scheduler/cluster/records.h"

namespace fairway::capacity {

/// When each node heartbeats, and the present moment. The nodes stand in the ring in order of phase, and a lap takes
/// one heartbeat interval.
class HeartbeatClock : public Ring {
 public:
  explicit HeartbeatClock(Millis interval_ms) : Ring{interval_ms} {}

  /// Gives every node a new slot.
  void arrange(const std::vector<Node>& nodes);
  /// The same, when only this node is new.
  void add(NodeId node, Millis first_heartbeat);

  [[nodiscard]] Millis interval_ms() const { return lap_length_; }
  [[nodiscard]] const Millis& phase_of(NodeId node) const { return phases_[node]; }

  /// The heartbeat or offer under way, or else the first moment that has not been passed.
  [[nodiscard]] Moment now() const { return now_; }
  void set_now(Moment moment) { now_ = moment; }

  [[nodiscard]] Place place_of(Moment moment) const;
  /// As `place_of`, for a heartbeat that a node really makes.
  [[nodiscard]] Place place_of_heartbeat(Moment moment) const {
    return {moment.time - phase_of(moment.node), slot_of(moment.node)};
  }
  [[nodiscard]] Moment moment_at(Place place) const {
    return {place.lap_start + phase_of(node_at(place.slot)), node_at(place.slot)};
  }

  /// The node's first heartbeat at or after `from`.
  [[nodiscard]] Moment first_heartbeat(NodeId node, Moment from) const {
    return {first_lap(node, from) * interval_ms() + phase_of(node), node};
  }
  /// How often the node heartbeats in [from, to).
  [[nodiscard]] std::int64_t count_heartbeats(NodeId node, Moment from, Moment to) const {
    return first_lap(node, to) - first_lap(node, from);
  }

 private:
  /// The division does not depend on the node, so a loop over nodes makes it once.
  [[nodiscard]] std::int64_t first_lap(NodeId node, Moment from) const {
    const bool is_passed = phase_of(node) < from.time % interval_ms() + (node < from.node ? 1 : 0);
    return from.time / interval_ms() + (is_passed ? 1 : 0);
  }

  std::vector<Moment> first_lap_;
  std::vector<Millis> phases_;  ///< By node.
  Moment now_;
};

}  // namespace fairway::capacity
