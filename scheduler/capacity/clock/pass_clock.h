#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "scheduler/capacity/clock/ring.h"
#include "scheduler/capacity/state/moment.h"

namespace fairway::capacity {

/// When asynchronous passes make their offers. A pass goes once round the ring and then offers its first slot again,
/// and the next pass starts one slot further on. So the offers of all passes simply go round and round.
/// CapacityScheduler.schedule
class PassClock : public Ring {
 public:
  /// `shift` moves the slot at which every pass starts.
  PassClock(Millis interval_ms, std::uint32_t shift) : Ring{1}, interval_ms_{interval_ms}, shift_{shift} {}

  /// A slot stands for its node or, under multi-node placement, for that node's partition.
  void arrange(std::vector<NodeId> nodes, std::size_t node_count, Moment now) {
    assign_slots(std::move(nodes), node_count);
    if (slot_count() > 0) move_to(place_of(now));
  }

  /// Of the first offer at or after the moment.
  [[nodiscard]] Place place_of(Moment moment) const {
    const std::int64_t into_pass = moment.time % interval_ms_ == 0
                                       ? std::max<std::int64_t>(0, std::int64_t{moment.node} - kFirstOffer)
                                       : size() + 1;
    const std::int64_t offer = moment.time / interval_ms_ * (size() + 1) + std::min(into_pass, size() + 1) + shift_;
    return {offer / size(), static_cast<std::size_t>(offer % size())};
  }

  [[nodiscard]] Moment moment_at(Place place) const {
    const std::int64_t offer = place.lap_start * size() + static_cast<std::int64_t>(place.slot) - shift_;
    return {offer / (size() + 1) * interval_ms_, static_cast<std::uint32_t>(kFirstOffer + offer % (size() + 1))};
  }

  /// The node's first offer at or after `from`.
  [[nodiscard]] Place first_offer(NodeId node, Place from) const {
    return {from.lap_start + (slot_of(node) < from.slot ? 1 : 0), slot_of(node)};
  }

 private:
  /// A pass comes after the heartbeats of its millisecond, so its offers are numbered above every node.
  static constexpr std::int64_t kFirstOffer = std::int64_t{1} << 30;

  [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(slot_count()); }

  Millis interval_ms_;
  std::int64_t shift_;
};

}  // namespace fairway::capacity
