#include "scheduler/volcano/state/nodes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace fairway::volcano {
namespace {

constexpr std::size_t kSpareShapes = 256;
constexpr double kUnscored = std::numeric_limits<double>::quiet_NaN();

}  // namespace

void Nodes::update(std::span<const NodeId> changed) {
  const std::size_t known = states_.size();
  states_.resize(ledger_.nodes().size());
  places_.resize(states_.size());
  for (const NodeId node : changed) {
    NodeState& state = states_[node];
    const Amounts size = Amounts::from(ledger_.nodes()[node].total, ledger_.types(), kPodsPerNode);
    state.idle.add(state.allocatable, -1);
    state.idle.add(size);
    state.future_idle = state.idle;
    state.allocatable = size;
    if (node >= known) {
      places_[node] = live_.size();
      live_.push_back(node);
    } else if (!is_live(node)) {
      std::erase(live_, node);
      for (std::size_t place = places_[node]; place < live_.size(); ++place) places_[live_[place]] = place;
    }
  }
  ++layout_;
}

NodeState& Nodes::edit(NodeId node) {
  // A shape that is further behind than this does better to look at every node.
  if (changes_.size() > 2 * states_.size()) {
    const std::size_t dropped = changes_.size() - states_.size();
    changes_.erase(changes_.begin(), changes_.begin() + static_cast<std::ptrdiff_t>(dropped));
    changes_dropped_ += dropped;
  }
  changes_.push_back(node);
  return states_[node];
}

std::shared_ptr<Shape> Nodes::intern(const Resources& size, Selector selector) {
  if (shapes_.size() > most_shapes_) {
    std::erase_if(shapes_, [](const auto& entry) { return entry.second.use_count() == 1; });
    most_shapes_ = 2 * shapes_.size() + kSpareShapes;
  }
  std::string key = fmt::format("{}\n{}\n{}\n{}\n", fmt::join(size.amounts, " "), selector.label,
                                fmt::join(selector.gpu_models, "\t"), fmt::join(selector.hosts, "\t"));
  for (const RackId rack : selector.racks) key += fmt::format("{} ", static_cast<std::uint32_t>(rack));
  std::shared_ptr<Shape>& shape = shapes_[key];
  if (!shape) {
    shape = std::make_shared<Shape>(
        Shape{size, Amounts::from(size, ledger_.types(), 1), std::move(selector), size.is_zero()});
  }
  return shape;
}

bool Nodes::allows(const Selector& selector, const Node& node) const {
  const Partition& partition = ledger_.partitions()[node.partition];
  const bool has_label = partition.label == selector.label;
  if (conf_.checks_taints && !has_label && !partition.label.empty() && !partition.shared) return false;
  if (!conf_.checks_selectors) return true;
  if (!has_label && !selector.label.empty()) return false;
  if (!selector.gpu_models.empty() && std::ranges::count(selector.gpu_models, node.gpu_model) == 0) return false;
  return (selector.hosts.empty() && selector.racks.empty()) || std::ranges::count(selector.hosts, node.name) > 0 ||
         std::ranges::count(selector.racks, node.rack) > 0;
}

Shape& Nodes::catch_up(Shape& shape) const {
  const auto look_at = [&](NodeId node) {
    shape.fitting.set(node, shape.eligible.contains(node) && shape.request.fits_in(states_[node].future_idle));
    shape.scores[node] = kUnscored;
  };
  const bool is_outdated = std::exchange(shape.layout, layout_) != layout_;
  if (is_outdated) {
    shape.eligible = {};
    shape.fitting = {};
    shape.scores.resize(states_.size());
    for (const NodeId node : live_) shape.eligible.set(node, allows(shape.selector, ledger_.nodes()[node]));
  }
  if (is_outdated || shape.changes_seen < changes_dropped_) {
    for (const NodeId node : live_) look_at(node);
  } else {
    for (std::size_t index = shape.changes_seen - changes_dropped_; index < changes_.size(); ++index) {
      look_at(changes_[index]);
    }
  }
  shape.changes_seen = changes_dropped_ + changes_.size();
  return shape;
}

double Nodes::score(Shape& shape, NodeId node) const {
  double& score = shape.scores[node];
  if (std::isnan(score)) {
    const NodeState& state = states_[node];
    score = score_node(conf_, shape.request, state.allocatable, state.idle, state.load);
  }
  return score;
}

}  // namespace fairway::volcano
