#include "scheduler/capacity/clock/heartbeat_clock.h"

#include <algorithm>
#include <utility>

namespace fairway::capacity {

void HeartbeatClock::arrange(const std::vector<Node>& nodes) {
  const auto known = static_cast<std::ptrdiff_t>(first_lap_.size());
  for (auto node = static_cast<NodeId>(known); node < nodes.size(); ++node) {
    phases_.push_back(nodes[node].first_heartbeat % interval_ms());
    first_lap_.push_back({phases_.back(), node});
  }
  std::sort(first_lap_.begin() + known, first_lap_.end());
  std::inplace_merge(first_lap_.begin(), first_lap_.begin() + known, first_lap_.end());
  std::vector<NodeId> order(first_lap_.size());
  std::ranges::transform(first_lap_, order.begin(), &Moment::node);
  assign_slots(std::move(order), nodes.size());
  move_to(place_of(now_));
}

void HeartbeatClock::add(NodeId node, Millis first_heartbeat) {
  const Moment first{phases_.emplace_back(first_heartbeat % interval_ms()), node};
  const std::size_t slot = place_of(first).slot;
  first_lap_.insert(first_lap_.begin() + static_cast<std::ptrdiff_t>(slot), first);
  insert_slot(slot, node);
  move_to(place_of(now_));
}

Ring::Place HeartbeatClock::place_of(Moment moment) const {
  const Millis phase = moment.time % interval_ms();
  const auto slot = std::lower_bound(first_lap_.begin(), first_lap_.end(), Moment{phase, moment.node});
  return {moment.time - phase, static_cast<std::size_t>(slot - first_lap_.begin())};
}

}  // namespace fairway::capacity
