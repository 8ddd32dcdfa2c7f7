#include "scheduler/hdrf/claims.h"

#include <algorithm>
#include <utility>

#include "scheduler/hdrf/fair_shares.h"

namespace fairway {

Claims::Claims(const ContainerAllocator& allocator)
    : allocator_{allocator},
      ledger_{allocator.ledger()},
      trees_(2 * ledger_.partitions().size()),
      holders_(trees_.size()) {}

PartitionId Claims::home_of(AppId app, StageIndex stage) const {
  return allocator_.placer().shape(allocator_.shapes(app, stage).front()).partition;
}

PoolId Claims::pool_of(AppId app, StageIndex stage, ShapeId shape) const {
  const std::size_t partitions = ledger_.partitions().size();
  if (partitions == 1) return kDefaultPartition;
  const PartitionId partition = allocator_.placer().shape(shape).partition;
  return partition + (partition == home_of(app, stage) ? 0 : partitions);
}

PoolId Claims::pool_of(ContainerId id) const {
  const Container& container = ledger_.container(id);
  return pool_of(container.app, container.stage, allocator_.shape_of(id));
}

Resources Claims::free_in(PartitionId partition) const {
  const Partition& nodes = ledger_.partitions()[partition];
  const Resources free = nodes.total - trees_[partition].held_by_queue(kRootQueue);
  return nodes.shared ? free - trees_[partition + ledger_.partitions().size()].held_by_queue(kRootQueue) : free;
}

void Claims::set_rules(const WeightedQueues& queues) {
  const std::vector<Partition>& partitions = ledger_.partitions();
  for (PoolId pool = 0; pool < trees_.size(); ++pool) {
    const auto partition = static_cast<PartitionId>(pool % partitions.size());
    const bool borrows = pool != partition;
    if (borrows && !partitions[partition].shared) continue;
    const Resources& total = partitions[partition].total;
    std::vector<ShareTree::QueueRule> rules;
    for (QueueId id = 0; id < queues.size(); ++id) {
      rules.push_back({.parent = queues[id].parent,
                       .children = queues[id].children,
                       .weight = std::max(kLeastWeight, queues.weight(id, borrows ? kDefaultPartition : partition)),
                       .maximum = borrows ? total : ledger_.queues()[id].shares[partition].maximum});
    }
    trees_[pool].set_rules(std::move(rules), total);
  }
}

void Claims::add_app(AppId app) {
  if (app >= apps_.size()) apps_.resize(app + 1);
  apps_[app] = {};
}

std::vector<AppId> Claims::front_of_lines() const {
  constexpr int kAppsOfEachLeaf = 100;
  std::vector<AppId> apps;
  for (const auto& [leaf, line] : lines_) {
    auto next = line.begin();
    for (int place = 0; place < kAppsOfEachLeaf && next != line.end(); ++place, ++next) apps.push_back(next->second);
  }
  return apps;
}

std::set<AppId> Claims::contenders_in(PoolId pool) const {
  std::set<AppId> apps = holders_[pool];
  for (const AppId app : front_of_lines()) {
    if (is_in(app, pool)) apps.insert(app);
  }
  return apps;
}

ShareTree::Rank Claims::rank_of(AppId app) const {
  const App& record = ledger_.app(app);
  return {-std::int64_t{record.submission->priority.value_or(0)}, record.submitted, record.index};
}

void Claims::start_waiting(AppId app) {
  if (apps_[app].waiting_since < kForever) return;
  apps_[app].waiting_since = ledger_.now();
  lines_[ledger_.app(app).queue].emplace(rank_of(app), app);
}

void Claims::note_ask(AppId app, StageIndex stage) {
  const App& record = ledger_.app(app);
  AppState& state = apps_[app];
  const auto urgency = [&](StageIndex index) { return std::pair{record.ask(index).request->priority, index}; };
  if (record.ask(stage).count == 0) {
    std::erase(state.open, stage);
    if (state.open.empty() && std::exchange(state.waiting_since, kForever) < kForever) {
      lines_[record.queue].erase(rank_of(app));
    }
    return;
  }
  const auto place = std::ranges::lower_bound(state.open, urgency(stage), {}, urgency);
  if (place != state.open.end() && *place == stage) return;
  state.open.insert(place, stage);
  for (const ShapeId shape : allocator_.shapes(app, stage)) {
    const PoolId pool = pool_of(app, stage, shape);
    if (is_in(app, pool)) continue;
    state.pools.push_back(pool);
    trees_[pool].add_app(app, record.queue, rank_of(app));
  }
}

void Claims::show_wants(AppId app) {
  AppState& state = apps_[app];
  for (const PoolId pool : state.pools) {
    wants_.clear();
    for (const StageIndex stage : state.open) {
      for (const ShapeId shape : allocator_.shapes(app, stage)) {
        if (pool_of(app, stage, shape) == pool) wants_.push_back({shape, ledger_.app(app).ask(stage).request->size});
      }
    }
    std::sort(wants_.begin(), wants_.end());
    wants_.erase(std::unique(wants_.begin(), wants_.end()), wants_.end());
    trees_[pool].set_wants(app, wants_);
  }
  if (!state.open.empty()) start_waiting(app);
}

void Claims::show_want(AppId app, PoolId pool, const Want& want) {
  hide_wants(app);
  trees_[pool].set_wants(app, {&want, 1});
  start_waiting(app);
}

void Claims::hide_wants(AppId app) {
  for (const PoolId pool : apps_[app].pools) trees_[pool].set_wants(app, {});
}

void Claims::charge(ContainerId id, int sign) {
  const Container& container = ledger_.container(id);
  const PoolId pool = pool_of(id);
  trees_[pool].charge(container.app, *container.size * sign);
  if (trees_[pool].held_by_app(container.app).is_zero()) {
    holders_[pool].erase(container.app);
  } else if (sign > 0) {
    holders_[pool].insert(container.app);
  }
}

}  // namespace fairway
