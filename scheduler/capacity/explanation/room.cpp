#include "scheduler/capacity/explanation/room.h"

#include <algorithm>

#include "scheduler/capacity/preemption/killables.h"

namespace fairway::capacity {
namespace {

bool has_free_room(const State& state, NodeId node, const Amounts& size) {
  const NodeState& account = state.nodes[node];
  if (account.killed.empty()) return state.calculator.fits(size, account.free);
  Amounts room = account.free;
  for (const KilledContainer& each : account.killed) room += *each.container.size;
  return state.calculator.fits(size, room);
}

}  // namespace

Amounts idle_in(const State& state, PartitionId partition) {
  const QueueAccount& account = state.root().accounts[partition];
  return each_max(state.total(partition) - account.used + account.reserved, Amounts{});
}

Amounts excess_of(const Queue& queue, PartitionId partition) {
  const QueueAccount& account = queue.accounts[partition];
  return account.used - account.reserved - queue.share(partition).guaranteed;
}

bool has_room(const State& state, NodeId node, const AskState& ask) {
  return has_free_room(state, node, ask.size) ||
         (!state.nodes[node].killables.empty() && !choose_victims(state, ask, node).empty());
}

bool has_node_large_enough(const State& state, PartitionId partition, const Amounts& size) {
  return std::ranges::any_of(state.ledger.nodes(), [&](const Node& node) {
    return node.live && node.partition == partition && state.calculator.fits(size, node.total);
  });
}

const RoomSurvey::Room& RoomSurvey::room_for(const Amounts& size, PartitionId partition, Extent extent) {
  for (const Entry& entry : entries_) {
    if (entry.partition == partition && entry.extent == extent && entry.size == size) return entry.room;
  }
  entries_.push_back({size, partition, extent, {}});
  Room& room = entries_.back().room;
  if (!state_.calculator.fits(size, idle_in(state_, partition)) && !state_.config.lazy_preemption) return room;
  for (NodeId node = 0; node < state_.nodes.size(); ++node) {
    const bool is_free = has_free_room(state_, node, size);
    if (!is_free && state_.nodes[node].killables.empty()) continue;
    const Node& record = state_.ledger.nodes()[node];
    if (!record.live || record.partition != partition) continue;
    std::vector<NodeId>& free_nodes = state_.nodes[node].is_reserved() ? room.reserved : room.open;
    (is_free ? free_nodes : room.killable).push_back(node);
    if (extent == Extent::kToFirstOpenNode && !room.open.empty()) break;
  }
  return room;
}

}  // namespace fairway::capacity
