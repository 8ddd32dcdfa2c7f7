#include "scheduler/capacity/skipping/heartbeat_clock.h"

namespace fairway::capacity {

void HeartbeatClock::arrange(const std::vector<Node>& nodes) {
  const auto known = static_cast<std::ptrdiff_t>(ring_.size());
  for (auto node = static_cast<NodeId>(known); node < nodes.size(); ++node) {
    ring_.push_back({nodes[node].first_heartbeat % interval_ms_, node});
  }
  std::sort(ring_.begin() + known, ring_.end());
  std::inplace_merge(ring_.begin(), ring_.begin() + known, ring_.end());
  phases_.resize(ring_.size());
  for (std::size_t slot = 0; slot < ring_.size(); ++slot) phases_[ring_[slot].node] = {ring_[slot].time, slot};
  place_ = place_of(now_);
}

HeartbeatClock::Place HeartbeatClock::place_of(Moment moment) const {
  const Millis phase = moment.time % interval_ms_;
  const auto slot = std::lower_bound(ring_.begin(), ring_.end(), Moment{phase, moment.node}) - ring_.begin();
  return {moment.time - phase, static_cast<std::size_t>(slot)};
}

std::int64_t HeartbeatClock::count(const SlotSet& set, Place end) const {
  if (end.lap_start == place_.lap_start) return set.count(place_.slot, end.slot);
  const std::int64_t whole_laps = (end.lap_start - place_.lap_start) / interval_ms_ - 1;
  return set.count(place_.slot, ring_.size()) + whole_laps * set.size() + set.count(0, end.slot);
}

HeartbeatClock::Place HeartbeatClock::find_last(const SlotSet& set, Place end) const {
  if (const std::size_t slot = set.find_last(0, end.slot); slot < end.slot) return {end.lap_start, slot};
  return {end.lap_start - interval_ms_, set.find_last(0, ring_.size())};
}

}  // namespace fairway::capacity
