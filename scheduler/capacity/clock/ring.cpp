#include "scheduler/capacity/clock/ring.h"

#include <utility>

namespace fairway::capacity {

void Ring::assign_slots(std::vector<NodeId> nodes, std::size_t node_count) {
  nodes_ = std::move(nodes);
  slots_.assign(node_count, 0);
  for (std::uint32_t slot = 0; slot < nodes_.size(); ++slot) slots_[nodes_[slot]] = slot;
}

void Ring::insert_slot(std::size_t slot, NodeId node) {
  nodes_.insert(nodes_.begin() + static_cast<std::ptrdiff_t>(slot), node);
  slots_.resize(node + 1);
  for (auto later = static_cast<std::uint32_t>(slot); later < nodes_.size(); ++later) slots_[nodes_[later]] = later;
}

std::int64_t Ring::count(const SlotSet& set, Place end) const {
  if (end.lap_start == place_.lap_start) return set.count(place_.slot, end.slot);
  const std::int64_t whole_laps = (end.lap_start - place_.lap_start) / lap_length_ - 1;
  return set.count(place_.slot, slot_count()) + whole_laps * set.size() + set.count(0, end.slot);
}

Ring::Place Ring::find_last(const SlotSet& set, Place end) const {
  if (const std::size_t slot = set.find_last(0, end.slot); slot < end.slot) return {end.lap_start, slot};
  return {end.lap_start - lap_length_, set.find_last(0, slot_count())};
}

}  // namespace fairway::capacity
