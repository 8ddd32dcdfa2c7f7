#include "scheduler/capacity/allocation/node_order.h"

#include <algorithm>
#include <utility>

namespace fairway::capacity {

NodeOrder::NodeOrder(const State& state, std::vector<NodeId> nodes)
    : first_to_join_{nodes.empty() ? NodeId{kNoId} : nodes.front()},
      compared_types_{types_in_hadoops_order(state.ledger.types())},
      places_(state.nodes.size()) {
  std::ranges::sort(nodes, {}, [&](NodeId node) -> const std::string& { return state.ledger.nodes()[node].name; });
  for (std::uint32_t rank = 0; rank < nodes.size(); ++rank) {
    places_[nodes[rank]] = entries_.insert({{}, rank, nodes[rank]}).first;
    update(state, nodes[rank]);
  }
}

void NodeOrder::update(const State& state, NodeId node) {
  if (state.nodes[node].is_reserved()) {
    reserved_.insert(node);
  } else {
    reserved_.erase(node);
  }
  sizes_without_room_.clear();
  const Amounts held = state.nodes[node].total - state.nodes[node].free;
  Amounts allocated;
  for (std::size_t place = 0; place < kWidth; ++place) allocated[place] = held[compared_types_[place]];
  if (allocated == places_[node]->allocated) return;
  auto entry = entries_.extract(places_[node]);
  entry.value().allocated = allocated;
  places_[node] = entries_.insert(std::move(entry)).position;
}

NodeId NodeOrder::first_with_room(const State& state, const Amounts& size) {
  const auto is_no_larger = [&](const Amounts& known) { return state.calculator.fits(known, size); };
  if (std::ranges::none_of(sizes_without_room_, is_no_larger)) {
    for (const Entry& entry : entries_) {
      if (entry.allocated.memory_mib() + size.memory_mib() > state.largest_node.memory_mib()) break;
      const NodeState& node = state.nodes[entry.node];
      if (state.config.skips_reserved_nodes && node.is_reserved()) continue;
      if (state.calculator.fits(size, node.free)) return entry.node;
    }
    sizes_without_room_.push_back(size);
  }
  return entries_.rbegin()->node;
}

}  // namespace fairway::capacity
