#include "scheduler/capacity/allocation/locality.h"

#include <algorithm>

namespace fairway::capacity {

bool is_done_waiting(const State& state, const AskState& ask, std::int64_t missed) {
  if (!ask.names_places()) return true;
  const std::int64_t nodes = state.ledger.live_nodes();
  const SchedulerConfig& config = state.config;
  if (config.rack_locality_additional_delay > -1) {
    return missed > std::min(nodes, std::int64_t{config.node_locality_delay} + config.rack_locality_additional_delay);
  }
  const auto cluster = static_cast<float>(nodes);
  const float share_named = std::min(static_cast<float>(ask.hosts.size() + ask.racks.size()) / cluster, 1.0F);
  return std::min(cluster, static_cast<float>(ask.count) * share_named) < static_cast<float>(missed);
}

std::optional<Locality> locality_among_places(const State& state, const AskState& ask, NodeId node,
                                              std::int64_t missed) {
  const Node& record = state.ledger.nodes()[node];
  if (std::binary_search(ask.hosts.begin(), ask.hosts.end(), record.host)) return Locality::kNode;
  const auto rack = std::lower_bound(ask.racks.begin(), ask.racks.end(), record.rack,
                                     [](AskState::Rack each, RackId id) { return each.id < id; });
  if (rack != ask.racks.end() && rack->id == record.rack && (ask.relax || rack->named) &&
      missed > std::min(state.ledger.live_nodes(), state.config.node_locality_delay)) {
    return Locality::kRack;
  }
  if (ask.relax && is_done_waiting(state, ask, missed)) return Locality::kOffSwitch;
  return std::nullopt;
}

}  // namespace fairway::capacity
