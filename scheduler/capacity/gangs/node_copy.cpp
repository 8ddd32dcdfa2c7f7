#include "scheduler/capacity/gangs/node_copy.h"

namespace fairway::capacity {

GangTotal total_of(std::span<const GangAsk> asks) {
  GangTotal total;
  for (const auto& [ask, count] : asks) total = {total.members + count, total.size + ask->size * count};
  return total;
}

NodeCopy::Fence::~Fence() {
  for (const NodeId node : nodes_) placer_.hold(node, {});
}

void NodeCopy::Fence::withhold(NodeId node, const Amounts& amount) {
  placer_.hold(node, amount);
  nodes_.push_back(node);
}

NodeCopy::NodeCopy(const State& state, std::string placement, std::uint64_t seed)
    : state_{state}, placement_{std::move(placement)}, seed_{seed} {}

std::set<NodeId> NodeCopy::catch_up() {
  if (!placer_) copy_empty_nodes();
  for (const NodeId node : changed_) copy_node(node);
  return std::exchange(changed_, {});
}

void NodeCopy::copy_empty_nodes() {
  const std::vector<Node>& nodes = state_.ledger.nodes();
  placer_ = std::make_unique<Placer>(placement_, state_.ledger.types(), seed_);
  empty_ = std::make_unique<Placer>("", state_.ledger.types(), 0);
  occupants_.assign(nodes.size(), {});
  for (NodeId node = 0; node < nodes.size(); ++node) {
    for (Placer* placer : {placer_.get(), empty_.get()}) {
      placer->add_node(nodes[node]);
      if (!nodes[node].live) placer->remove_node(node);
    }
    changed_.insert(node);
  }
}

void NodeCopy::copy_node(NodeId node) {
  const Ledger& ledger = state_.ledger;
  std::vector<Occupant>& occupants = occupants_[node];
  for (const Occupant& occupant : occupants) placer_->release(occupant.shape, occupant.spot);
  occupants.clear();
  for (const ContainerId id : ledger.nodes()[node].containers) occupants.push_back(occupant_of(ledger.container(id)));
  for (const KilledContainer& each : state_.nodes[node].killed) occupants.push_back(occupant_of(each.container));
  for (const Occupant& occupant : occupants) placer_->take(occupant.shape, occupant.spot);
  if (state_.nodes[node].is_reserved()) {
    reserved_.insert(node);
  } else {
    reserved_.erase(node);
  }
}

std::optional<Reason> NodeCopy::why_it_never_fits(const AppState& app, std::span<const GangAsk> asks) {
  if (!placer_) copy_empty_nodes();
  std::vector<Occupant> own;
  for (const ContainerId id : state_.ledger.app(app.id).containers) {
    own.push_back(occupant_of(*empty_, state_.ledger.container(id)));
  }
  return why_gang_never_fits(state_.ledger, *empty_, gang_of(*empty_, asks), own);
}

Amounts NodeCopy::counted(const Amounts& size) const {
  return state_.calculator.is_dominant() ? size : Amounts::of(size.memory_mib(), 0);
}

Gang NodeCopy::gang_of(Placer& placer, std::span<const GangAsk> asks) const {
  std::vector<GangPart> parts;
  for (const auto& [ask, count] : asks) {
    std::vector<HostId> hosts;
    std::vector<RackId> racks;
    if (!ask->relax) {
      hosts = ask->hosts;
      for (const AskState::Rack& rack : ask->racks) {
        if (rack.named) racks.push_back(rack.id);
      }
    }
    parts.push_back({ask->stage, placer.intern(counted(ask->size), ask->partition, {}, hosts, racks), count, ask->size,
                     ask->partition});
  }
  return {std::move(parts), state_.ledger.app(asks.front().ask->app->id).submission->topology};
}

Occupant NodeCopy::occupant_of(Placer& placer, const Container& container) const {
  return {placer.intern(counted(*container.size), state_.partition_of(container.node)), {container.node}};
}

}  // namespace fairway::capacity
