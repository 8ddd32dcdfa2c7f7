#include "scheduler/event/container_allocator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <iterator>
#include <set>
#include <utility>

namespace fairway {

ContainerAllocator::ContainerAllocator(const PolicySetup& setup, std::function<void(ContainerId)> started,
                                       std::function<void(ContainerId)> ending)
    : ledger_{setup.ledger},
      started_{std::move(started)},
      ending_{std::move(ending)},
      placer_{setup.placement, setup.ledger.types(), setup.seed},
      empty_{{}, setup.ledger.types(), 0} {}

void ContainerAllocator::add_node(NodeId node) {
  for (Placer* placer : {&placer_, &empty_}) placer->add_node(ledger_.nodes()[node]);
  largest_node_ = each_max(largest_node_, ledger_.nodes()[node].total);
  ++vacancies_;
}

void ContainerAllocator::remove_node(NodeId node) {
  for (Placer* placer : {&placer_, &empty_}) placer->remove_node(node);
  largest_node_ = {};
  for (const Node& other : ledger_.nodes()) {
    if (other.live) largest_node_ = each_max(largest_node_, other.total);
  }
}

void ContainerAllocator::shrink_node(NodeId node, const Resources& lost) {
  for (Placer* placer : {&placer_, &empty_}) placer->shrink_node(node, lost);
}

void ContainerAllocator::add_app(AppId app) {
  if (app >= apps_.size()) apps_.resize(app + 1);
  apps_[app] = {std::vector<Places>(ledger_.app(app).asks.size())};
}

std::optional<Reason> ContainerAllocator::invalid_size(const Resources& size) const {
  const ResourceTypes& types = ledger_.types();
  if (size.gpus() > types.scale(kGpus) && size.gpus() % types.scale(kGpus) != 0) {
    return Reason{Cause::kInvalidRequest, fmt::format("it asks for {}; ask for whole GPUs, or for a part of one",
                                                      types.describe(kGpus, size.gpus()))};
  }
  for (std::size_t type = 0; type < types.size() && ledger_.live_nodes() > 0; ++type) {
    if (size[type] <= largest_node_[type]) continue;
    return Reason{Cause::kInvalidRequest,
                  fmt::format("it asks for {}, and the largest node has {}", types.describe(type, size[type]),
                              types.describe(type, largest_node_[type]))};
  }
  return std::nullopt;
}

std::optional<Reason> ContainerAllocator::learn(AppId app, StageIndex stage, PartitionId partition) {
  const Ask& ask = ledger_.app(app).ask(stage);
  const Request& request = *ask.request;
  if (auto reason = invalid_size(request.size)) return reason;

  Places& places = apps_[app].places[static_cast<std::size_t>(stage - kMasterStage)];
  for (const std::string& name : request.nodes) places.hosts.push_back(ledger_.intern_host(name));
  for (const std::string& name : request.racks) places.racks.push_back(ledger_.intern_rack(name));
  const Places& only = request.relax ? Places{} : places;
  const auto add_shape = [&](PartitionId where) {
    empty_.intern(request.size, where, request.gpu_models, only.hosts, only.racks);
    places.shapes.push_back(placer_.intern(request.size, where, request.gpu_models, only.hosts, only.racks));
  };
  add_shape(partition);
  placer_.expect(places.shapes.front(), ask.count);
  if (partition != kDefaultPartition || stage == kMasterStage) return std::nullopt;
  for (PartitionId other = 0; other < ledger_.partitions().size(); ++other) {
    if (ledger_.partitions()[other].shared) add_shape(other);
  }
  return std::nullopt;
}

std::optional<Spot> ContainerAllocator::choose(AppId app, StageIndex stage, ShapeId shape) {
  const Places& named = places_of(app, stage);
  if (named.hosts.empty() && named.racks.empty()) return placer_.choose(shape);
  const auto consider = [&](std::span<const NodeId> nodes) {
    candidates_.insert(candidates_.end(), nodes.begin(), nodes.end());
  };
  candidates_.clear();
  for (const HostId host : named.hosts) consider(placer_.nodes_on_host(host));
  if (const auto spot = placer_.choose_among(shape, candidates_)) return spot;
  candidates_.clear();
  for (const HostId host : named.hosts) consider(placer_.nodes_in_rack(ledger_.rack_of(host)));
  for (const RackId rack : named.racks) consider(placer_.nodes_in_rack(rack));
  if (const auto spot = placer_.choose_among(shape, candidates_)) return spot;
  return placer_.choose(shape);
}

void ContainerAllocator::start(AppId app, StageIndex stage, ShapeId shape, Spot spot) {
  assert(placer_.nodes()[spot.node].fits(placer_.shape(shape)));
  spot = placer_.take(shape, spot);
  const Resources& size = ledger_.app(app).ask(stage).request->size;
  const ContainerId id = ledger_.start_container(app, stage, spot.node, size, spot.device);
  if (id >= occupants_.size()) occupants_.resize(id + 1);
  occupants_[id] = {shape, spot};
  if (stage != kMasterStage) ++apps_[app].running_tasks;
  started_(id);
}

void ContainerAllocator::end(ContainerId id, ContainerOutcome outcome) {
  ending_(id);
  placer_.release(occupants_[id].shape, occupants_[id].spot);
  ++vacancies_;
  const Container& container = ledger_.container(id);
  AppState& app = apps_[container.app];
  // A gang that has lost its last task forms anew.
  if (container.stage != kMasterStage && --app.running_tasks == 0 && outcome != ContainerOutcome::kFinished) {
    app.gang_started = false;
    free_from_domain(container.app);
  }
  ledger_.end_container(id, outcome);
}

bool ContainerAllocator::awaits_gang(AppId app) const {
  const App& record = ledger_.app(app);
  return record.submission->gang_size > 0 && !apps_[app].gang_started && record.unmet > 0 &&
         record.ask(kMasterStage).count == 0;
}

bool ContainerAllocator::is_charged(ContainerId id) const {
  const Container& container = ledger_.container(id);
  return placer_.shape(shape_of(id)).partition ==
         placer_.shape(shapes(container.app, container.stage).front()).partition;
}

Gang ContainerAllocator::gang_of(AppId app) const {
  const App& record = ledger_.app(app);
  std::vector<GangPart> parts;
  for (StageIndex stage = 0; stage < record.stage_count(); ++stage) {
    const Ask& ask = record.ask(stage);
    if (ask.count == 0) continue;
    const ShapeId shape = unconfined_shape(app, stage);
    parts.push_back({stage, shape, ask.count, ask.request->size, placer_.shape(shape).partition});
  }
  std::ranges::stable_sort(parts, {}, [&](const GangPart& part) { return record.ask(part.stage).request->priority; });
  int lacking = record.submission->gang_size;
  for (GangPart& part : parts) {
    part.count = std::min(part.count, lacking);
    lacking -= part.count;
  }
  std::erase_if(parts, [](const GangPart& part) { return part.count == 0; });
  return {std::move(parts), record.submission->topology};
}

std::optional<Reason> ContainerAllocator::gang_never_fits(AppId app) {
  if (ledger_.live_nodes() == 0) return std::nullopt;
  std::vector<Occupant> own;
  for (const ContainerId id : ledger_.app(app).containers) own.push_back(occupants_[id]);
  return why_gang_never_fits(ledger_, empty_, gang_of(app), own);
}

void ContainerAllocator::start_gang(AppId app, std::span<const GangMember> members) {
  assert(awaits_gang(app));
  apps_[app].gang_started = true;
  confine(app, members.front().spot.node);
  for (const GangMember& member : members) start(app, member.stage, member.shape, member.spot);
}

void ContainerAllocator::confine(AppId app, NodeId anchor) {
  const App& record = ledger_.app(app);
  const NetworkLevel level = record.submission->topology.required;
  if (level == NetworkLevel::kCluster) return;
  std::set<RackId> domain;
  for (const NodeId node : placer_.domains(level)[placer_.domain_of(anchor, level)]) {
    domain.insert(ledger_.nodes()[node].rack);
  }
  for (StageIndex stage = 0; stage < record.stage_count(); ++stage) {
    if (record.ask(stage).count == 0) continue;
    const Request& request = *record.ask(stage).request;
    Places& places = apps_[app].places[static_cast<std::size_t>(stage - kMasterStage)];
    std::vector<HostId> hosts;
    std::vector<RackId> racks{domain.begin(), domain.end()};
    if (!request.relax && !(places.hosts.empty() && places.racks.empty())) {
      std::ranges::copy_if(places.hosts, std::back_inserter(hosts),
                           [&](HostId host) { return domain.contains(ledger_.rack_of(host)); });
      std::erase_if(racks, [&](RackId rack) { return std::ranges::count(places.racks, rack) == 0; });
      if (hosts.empty() && racks.empty()) continue;
    }
    places.unconfined = places.shapes;
    for (ShapeId& shape : places.shapes) {
      const PartitionId partition = placer_.shape(shape).partition;
      empty_.intern(request.size, partition, request.gpu_models, hosts, racks);
      shape = placer_.intern(request.size, partition, request.gpu_models, hosts, racks);
    }
  }
}

void ContainerAllocator::free_from_domain(AppId app) {
  for (Places& places : apps_[app].places) {
    if (!places.unconfined.empty()) places.shapes = std::exchange(places.unconfined, {});
  }
}

}  // namespace fairway
