#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "scheduler/base/ids.h"
#include "scheduler/capacity/clock/slot_set.h"

namespace fairway::capacity {

/// Slots that take their turns lap after lap, and how far through that sequence the run is.
class Ring {
 public:
  /// A lap and the first slot that has not been passed. One past the last slot also serves.
  struct Place {
    std::int64_t lap_start = 0;
    std::size_t slot = 0;

    friend auto operator<=>(const Place&, const Place&) = default;
  };

  explicit Ring(std::int64_t lap_length) : lap_length_{lap_length} {}

  [[nodiscard]] std::size_t slot_count() const { return nodes_.size(); }
  [[nodiscard]] const std::uint32_t& slot_of(NodeId node) const { return slots_[node]; }
  [[nodiscard]] NodeId node_at(std::size_t slot) const { return nodes_[slot]; }
  [[nodiscard]] Place place() const { return place_; }
  void move_to(Place place) { place_ = place; }

  // Over the turns of `set` from the present place up to `end`.

  /// The first whose slot `accepts` takes, or `end`. Each slot is tried once.
  template <class Predicate>
  Place find(const SlotSet& set, Place end, Predicate accepts) const {
    if (set.size() == 0) return end;
    const std::size_t stop = end.lap_start > place_.lap_start ? slot_count() : end.slot;
    if (const std::size_t slot = set.find(place_.slot, stop, accepts); slot < stop) return {place_.lap_start, slot};
    if (end.lap_start <= place_.lap_start) return end;
    const std::int64_t next_lap = place_.lap_start + lap_length_;
    const std::size_t next_stop = end.lap_start > next_lap ? place_.slot : std::min(place_.slot, end.slot);
    const std::size_t slot = set.find(0, next_stop, accepts);
    return slot < next_stop ? Place{next_lap, slot} : end;
  }
  [[nodiscard]] Place find(const SlotSet& set, Place end) const {
    return set.size() == 0 ? end : find(set, end, [](std::size_t) { return true; });
  }
  [[nodiscard]] std::int64_t count(const SlotSet& set, Place end) const;
  /// There must be one.
  [[nodiscard]] Place find_last(const SlotSet& set, Place end) const;

 protected:
  /// Gives these nodes the slots, in order.
  void assign_slots(std::vector<NodeId> nodes, std::size_t node_count);
  /// For the newest node.
  void insert_slot(std::size_t slot, NodeId node);

  std::int64_t lap_length_;

 private:
  std::vector<NodeId> nodes_;
  std::vector<std::uint32_t> slots_;  ///< By node.
  Place place_;
};

}  // namespace fairway::capacity
