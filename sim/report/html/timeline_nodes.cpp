#include "sim/report/html/timeline_nodes.h"

#include <cmath>
#include <utility>

namespace fairway {
namespace {

std::size_t gpus_shown(const Resources& size, const ResourceTypes& types) {
  return std::min(static_cast<std::size_t>(size.gpus() / types.scale(kGpus)), NodeTimeline::kMostGpusOfNode);
}

}  // namespace

void NodeTimeline::run_started(const RunView& run) {
  types_ = run.ledger().types().size();
  std::size_t nodes = 0;
  std::size_t parts = 1;
  for_each_node(run.scenario(), [&](const NodeSpec& node) {
    if (++nodes <= kMostNodes) parts += types_ + gpus_shown(node.size, run.ledger().types());
  });
  series_ = SeriesSet{std::clamp<std::size_t>(letters_ / parts, 4, 128)};
  nodes_changed(run);
}

std::size_t NodeTimeline::find_place(const Ledger& ledger, const Node& node) {
  const auto [known, is_new] = by_name_.try_emplace(node.name, places_.size());
  if (known->second >= kMostNodes) return kMostNodes;
  if (is_new) {
    const Place& place =
        places_.emplace_back(Place{node.name, gpus_shown(node.total, ledger.types()), series_count_, node.total});
    series_count_ = use_of(place, types_ + place.gpus);
    series_.grow_to(series_count_);
  }
  return known->second;
}

void NodeTimeline::nodes_changed(const RunView& run) {
  const Ledger& ledger = run.ledger();
  const auto known = static_cast<NodeId>(by_node_.size());
  for (NodeId id = known; id < ledger.nodes().size(); ++id) {
    const std::size_t index = by_node_.emplace_back(find_place(ledger, ledger.nodes()[id]));
    if (index < kMostNodes) places_[index].latest = id;
  }
  for (Place& place : places_) {
    const NodeId id = place.latest;
    const Node& node = ledger.nodes()[id];
    const Resources in_service = node.live ? node.total : Resources{};
    if (std::exchange(place.in_service, in_service) == in_service && id < known) continue;
    for (std::size_t part = 0; part < types_ + (node.live && id < known ? 0 : place.gpus); ++part) {
      series_.set(service_of(place, part), ledger.now(), node.live && (part >= types_ || node.total[part] > 0) ? 1 : 0);
    }
    note_use(ledger, id);
  }
}

void NodeTimeline::note_use(const Ledger& ledger, NodeId id) {
  if (by_node_[id] >= kMostNodes) return;
  const Node& node = ledger.nodes()[id];
  for (std::size_t type = 0; type < types_; ++type) {
    const auto total = static_cast<double>(node.total[type]);
    series_.set(use_of(places_[by_node_[id]], type), ledger.now(),
                total > 0 ? static_cast<double>(node.used[type]) / total : 0);
  }
}

void NodeTimeline::device_changed(const RunView& run, const DeviceChange& change) {
  const auto gpu = static_cast<std::size_t>(change.device);
  if (change.node >= by_node_.size() || by_node_[change.node] >= kMostNodes) return;
  const Place& place = places_[by_node_[change.node]];
  if (gpu >= place.gpus) return;
  const Millis now = run.ledger().now();
  series_.set(use_of(place, types_ + gpu), now, change.kind == DeviceChange::Kind::kGranted ? 1 : 0);
  if (change.kind == DeviceChange::Kind::kFailed) series_.set(service_of(place, types_ + gpu), now, 0);
}

std::string NodeTimeline::history(const Place& place) const {
  std::string letters;
  for (std::size_t part = 0; part < types_ + place.gpus; ++part) {
    for (std::size_t step = 0; step < series_.steps(); ++step) {
      const double service = series_.mean(service_of(place, part), step);
      const double use = std::min(series_.mean(use_of(place, part), step), service);
      letters += service < 0.5 ? kAbsent : static_cast<char>('a' + std::lround(use / service * ('u' - 'a')));
    }
  }
  return letters;
}

}  // namespace fairway
