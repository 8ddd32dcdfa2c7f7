#include "scheduler/hdrf/eviction.h"

#include <algorithm>
#include <utility>

namespace fairway {

Eviction::Eviction(ContainerAllocator& allocator, Claims& claims, const std::vector<ContainerId>& candidates,
                   MayEvict may_evict)
    : allocator_{allocator}, claims_{claims}, ledger_{allocator.ledger()}, may_evict_{std::move(may_evict)} {
  for (const ContainerId id : candidates) {
    const Container& container = ledger_.container(id);
    candidates_.push_back({id, container.serial});
    std::vector<Candidate>& on_node = by_node_[container.node];
    if (on_node.empty()) nodes_.push_back(container.node);
    on_node.push_back(candidates_.back());
  }
}

bool Eviction::is_available(const Candidate& candidate) const {
  const Container& container = ledger_.container(candidate.id);
  return container.serial == candidate.serial && container.outcome == ContainerOutcome::kRunning &&
         may_evict_(candidate.id) && std::ranges::find(evicted_, candidate.id) == evicted_.end();
}

bool Eviction::make_headroom(PartitionId partition, QueueId leaf, const Resources& size) {
  const ShareTree& tree = claims_.tree(partition);
  for (const Candidate& candidate : candidates_) {
    const std::optional<QueueId> full = tree.limiting_queue(leaf, size);
    if (!full) return true;
    if (!is_available(candidate) || claims_.pool_of(candidate.id) != partition) continue;
    const Container& container = ledger_.container(candidate.id);
    const Resources excess = tree.held_by_queue(*full) + size - tree.rule(*full).maximum;
    const bool helps = !each_max(each_min(excess, *container.size), {}).is_zero();
    if (helps && tree.is_within(ledger_.app(container.app).queue, *full)) take_out(candidate.id);
  }
  return tree.allows(leaf, size);
}

bool Eviction::make_room(AppId app, StageIndex stage, ShapeId shape) {
  Placer& placer = allocator_.placer();
  if (!placer.fits_somewhere(shape)) {
    // A node that could not be cleared never can be later, for victims only get closer to their shares.
    std::size_t& tried = nodes_tried_[shape];
    while (tried < nodes_.size() && !clear_node(nodes_[tried], shape)) ++tried;
  }
  const std::optional<Spot> spot = allocator_.choose(app, stage, shape);
  if (spot) members_.push_back({stage, shape, placer.take(shape, *spot)});
  return spot.has_value();
}

bool Eviction::relieves(const Candidate& candidate, const Shape& shape) const {
  const Container& container = ledger_.container(candidate.id);
  return allocator_.placer().nodes()[container.node].is_short_of(shape, *container.size);
}

bool Eviction::clear_node(NodeId node, ShapeId shape) {
  const Placer& placer = allocator_.placer();
  if (!placer.nodes()[node].suits(placer.shape(shape))) return false;
  const std::size_t earlier = evicted_.size();
  for (const Candidate& candidate : by_node_[node]) {
    if (!is_available(candidate) || !relieves(candidate, placer.shape(shape))) continue;
    take_out(candidate.id);
    if (!placer.fits(shape, node)) continue;
    // A large victim may have made smaller ones before it needless.
    const std::vector<ContainerId> victims(evicted_.rbegin(), evicted_.rend() - static_cast<std::ptrdiff_t>(earlier));
    for (const ContainerId victim : victims) {
      std::iter_swap(std::ranges::find(evicted_, victim), evicted_.end() - 1);
      put_back(evicted_.size() - 1);
      if (!placer.fits(shape, node)) take_out(victim);
    }
    return true;
  }
  put_back(earlier);
  return false;
}

void Eviction::take_out(ContainerId id) {
  allocator_.placer().release(allocator_.occupant(id).shape, allocator_.occupant(id).spot);
  claims_.charge(id, -1);
  evicted_.push_back(id);
}

void Eviction::put_back(std::size_t keep) {
  for (; evicted_.size() > keep; evicted_.pop_back()) {
    const Occupant occupant = allocator_.occupant(evicted_.back());
    allocator_.placer().take(occupant.shape, occupant.spot);
    claims_.charge(evicted_.back(), 1);
  }
}

void Eviction::undo_trial() {
  for (const GangMember& member : members_) allocator_.placer().release(member.shape, member.spot);
  put_back(0);
}

std::vector<GangMember> Eviction::commit() {
  const std::vector<ContainerId> victims = evicted_;
  undo_trial();
  for (const ContainerId id : victims) allocator_.end(id, ContainerOutcome::kPreempted);
  return std::exchange(members_, {});
}

void Eviction::abandon() {
  if (!members_.empty()) nodes_tried_.clear();
  undo_trial();
  members_.clear();
}

}  // namespace fairway
