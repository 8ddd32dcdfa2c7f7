#include "scheduler/placement/placer.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "scheduler/placement/placements.h"

namespace fairway {
namespace {

/// Scores kept over all shapes, which bounds their memory at about 128 MiB.
constexpr std::size_t kMaxCachedScores = std::size_t{1} << 23;

void list_under(std::vector<std::vector<NodeId>>& lists, std::uint32_t key, NodeId node) {
  if (key >= lists.size()) lists.resize(key + 1);
  lists[key].push_back(node);
}

}  // namespace

bool Placer::ShapeOrder::operator()(const Shape* left, const Shape* right) const {
  return std::tie(left->size.amounts, left->partition, left->models, left->hosts, left->racks) <
         std::tie(right->size.amounts, right->partition, right->models, right->hosts, right->racks);
}

Placer::Placer(std::string_view placement, const ResourceTypes& types, std::uint64_t seed)
    : factory_{find_placement(placement)}, gpu_unit_{kWholeGpu / types.scale(kGpus)}, random_{seed} {}

void Placer::add_node(const Node& node) {
  const auto id = static_cast<NodeId>(nodes_.size());
  const std::int64_t devices = node.total.gpus() * gpu_unit_ / kWholeGpu;
  Resources total = node.total;
  total[kGpus] = devices * kWholeGpu;
  nodes_.push_back({.free = total,
                    .partition = node.partition,
                    .idle_devices = devices,
                    .model = intern_model(node.gpu_model),
                    .host = node.host,
                    .rack = node.rack,
                    .total = total});
  list_under(by_host_, node.host, id);
  const std::uint32_t rack = node.rack;
  const auto block = block_ids_.try_emplace(node.block, static_cast<std::uint32_t>(block_ids_.size())).first->second;
  domains_of_nodes_.push_back({rack, block, 0});
  for (std::size_t level = 0; level < kNetworkLevels; ++level) {
    list_under(domains_.at(level), domains_of_nodes_.back().at(level), id);
  }
  changes_.note(id);
  placement_.reset();
}

void Placer::remove_node(NodeId node) {
  nodes_[node].live = false;
  changes_.note(node);
}

void Placer::shrink_node(NodeId node, Resources lost) {
  lost[kGpus] *= gpu_unit_;
  nodes_[node].total -= lost;
  nodes_[node].free -= lost;
  nodes_[node].idle_devices -= lost.gpus() / kWholeGpu;
  changes_.note(node);
}

std::span<const NodeId> Placer::nodes_on_host(HostId host) const {
  return host < by_host_.size() ? by_host_[host] : std::span<const NodeId>{};
}

std::span<const NodeId> Placer::nodes_in_rack(RackId rack) const {
  const std::vector<std::vector<NodeId>>& racks = domains(NetworkLevel::kRack);
  return rack < racks.size() ? racks[rack] : std::span<const NodeId>{};
}

GpuModelId Placer::intern_model(const std::string& name) {
  return model_ids_.try_emplace(name, static_cast<GpuModelId>(model_ids_.size())).first->second;
}

ShapeId Placer::intern(const Resources& size, PartitionId partition, const std::vector<std::string>& gpu_models,
                       std::vector<HostId> only_hosts, std::vector<RackId> only_racks) {
  Shape shape{size, partition, {}, std::move(only_hosts), std::move(only_racks)};
  shape.size[kGpus] *= gpu_unit_;
  for (const std::string& model : gpu_models) shape.models.push_back(intern_model(model));
  if (const auto known = shape_ids_.find(&shape); known != shape_ids_.end()) return known->second;
  const auto id = static_cast<ShapeId>(shapes_.size());
  shapes_.push_back({.shape = std::move(shape)});
  shape_ids_.emplace(&shapes_.back().shape, id);
  return id;
}

void Placer::expect(ShapeId id, std::int64_t count) {
  shapes_[id].asks += count;
  asks_ += count;
  // Planning anew only when the mix has grown by a quarter keeps the number of plans logarithmic.
  if (asks_ * 4 > asks_planned_for_ * 5) placement_.reset();
}

const Placement& Placer::placement() {
  if (placement_) return *placement_;
  Resources largest;
  largest.amounts.fill(1);
  for (const NodeRoom& node : nodes_) largest = each_max(largest, node.total);
  std::vector<ShapeCount> mix;
  for (const Entry& entry : shapes_) {
    if (entry.asks > 0) mix.push_back({&entry.shape, entry.asks});
  }
  placement_ = factory_({nodes_, largest, mix});
  asks_planned_for_ = asks_;
  forget_rankings();
  return *placement_;
}

void Placer::forget_rankings() {
  for (const ShapeId id : ranked_) shapes_[id].ranking = {};
  ranked_.clear();
}

bool Placer::fits(ShapeId id, NodeId node) const {
  const Shape& wanted = shape(id);
  if (!nodes_[node].fits(wanted)) return false;
  const auto held = held_.find(node);
  return held == held_.end() || wanted.size.fits_in(each_max(nodes_[node].free - held->second, {}));
}

bool Placer::fits_somewhere(ShapeId id) const {
  const Entry& entry = shapes_[id];
  changes_.catch_up(entry.fitting_seen, [&](NodeId node) {
    entry.fitting.set(node, entry.shape.size.fits_in(nodes_[node].free) && fits(id, node));
  });
  return entry.fitting.size() > 0;
}

NodeId Placer::highest_scoring(ShapeId id) {
  Entry& entry = shapes_[id];
  if (entry.ranking.empty()) {
    if (ranked_.size() * nodes_.size() > kMaxCachedScores) forget_rankings();
    ranked_.push_back(id);
    entry.ranking = NodeRanking{nodes_.size()};
    entry.ranking_seen = 0;
  }
  changes_.catch_up(entry.ranking_seen, [&](NodeId node) {
    entry.ranking.set(node, fits(id, node) ? placement_->score(nodes_[node], entry.shape) : NodeRanking::kUnfit);
  });
  return entry.ranking.winner();
}

std::optional<Spot> Placer::choose(ShapeId id) {
  if (!fits_somewhere(id)) return std::nullopt;
  const Placement::Rule rule = placement().rule();
  if (rule == Placement::Rule::kHighestScore) return spot_on(highest_scoring(id), shape(id));
  const NodeSet& fitting = shapes_[id].fitting;
  return spot_on(fitting.at(rule == Placement::Rule::kFirstNode ? 0 : random_() % fitting.size()), shape(id));
}

std::optional<Spot> Placer::choose_among(ShapeId id, std::span<const NodeId> candidates) {
  const bool draws = placement().rule() == Placement::Rule::kUniformDraw;
  NodeId chosen = kNoId;
  int best = NodeRanking::kUnfit;
  std::uint64_t fitting = 0;
  for (const NodeId node : candidates) {
    if (!fits(id, node)) continue;
    const int score = placement_->score(nodes_[node], shape(id));
    if (draws ? random_() % ++fitting == 0 : score > best || (score == best && node < chosen)) {
      chosen = node;
      best = score;
    }
  }
  return chosen == kNoId ? std::nullopt : std::optional{spot_on(chosen, shape(id))};
}

std::optional<Spot> Placer::first_fit(ShapeId id) {
  if (!fits_somewhere(id)) return std::nullopt;
  const NodeId node = shapes_[id].fitting.at(0);
  return Spot{node, nodes_[node].tightest_device(shape(id)).number};
}

std::optional<Spot> Placer::first_fit_among(ShapeId id, std::span<const NodeId> candidates) const {
  const auto node = std::ranges::find_if(candidates, [&](NodeId candidate) { return fits(id, candidate); });
  if (node == candidates.end()) return std::nullopt;
  return Spot{*node, nodes_[*node].tightest_device(shape(id)).number};
}

Spot Placer::spot_on(NodeId node, const Shape& shape) {
  if (!shape.shares_gpu()) return {node};
  const NodeRoom& room = nodes_[node];
  if (placement_->rule() != Placement::Rule::kUniformDraw) return {node, placement_->device(room, shape)};
  Spot spot{node};
  auto fitting = static_cast<std::uint64_t>(room.idle_devices);
  for (const SharedDevice& device : room.shared) {
    if (device.free >= shape.size.gpus() && random_() % ++fitting == 0) spot.device = device.number;
  }
  return spot;
}

Spot Placer::take(ShapeId id, Spot spot) {
  changes_.note(spot.node);
  return {spot.node, nodes_[spot.node].take(shape(id), spot.device)};
}

void Placer::release(ShapeId id, Spot spot) {
  changes_.note(spot.node);
  nodes_[spot.node].release(shape(id), spot.device);
}

void Placer::hold(NodeId node, Resources amount) {
  amount[kGpus] *= gpu_unit_;
  changes_.note(node);
  if (amount.is_zero()) {
    held_.erase(node);
  } else {
    held_[node] = amount;
  }
}

}  // namespace fairway
