#include "sim/report/html/node_holders.h"

#include <algorithm>

namespace fairway {

void NodeHolders::container_started(const RunView& run, ContainerId id) {
  const Ledger& ledger = run.ledger();
  const Container& container = ledger.container(id);
  if (id >= running_.size()) running_.resize(id + 1, {NodeTimeline::kMostNodes});
  const auto amount = [&](std::size_t type) {
    return static_cast<double>((*container.size)[type]) / static_cast<double>(ledger.types().scale(type));
  };
  running_[id] = {static_cast<std::uint32_t>(nodes_.place_of(container.node)),
                  ledger.app(container.app).index,
                  ledger.now(),
                  kForever,
                  {amount(kMemory) / 1024, amount(kVcores), amount(kGpus)}};
  // Only the first container on a shared device is granted it.
  if (container.shared_gpu < 0) return;
  for (const ContainerId other : ledger.nodes()[container.node].containers) {
    if (other != id && ledger.container(other).shared_gpu == container.shared_gpu)
      running_[id].devices |= running_[other].devices;
  }
}

void NodeHolders::container_ended(const RunView& run, ContainerId id) {
  running_[id].end = run.ledger().now();
  if (is_shown(running_[id])) ended_.push_back(running_[id]);
  running_[id].place = NodeTimeline::kMostNodes;
  if (ended_.size() > 4 * most_) prune();
}

void NodeHolders::device_changed(const RunView& /*run*/, const DeviceChange& change) {
  if (change.kind != DeviceChange::Kind::kGranted ||
      static_cast<std::size_t>(change.device) >= NodeTimeline::kMostGpusOfNode)
    return;
  running_[change.container].devices |= 1U << static_cast<unsigned>(change.device);
}

// Steps only ever double, so what no step's end shows now, none will.
bool NodeHolders::is_shown(const Holding& holding) const {
  const Millis step = nodes_.series().step();
  return holding.place < places_ && (holding.end == kForever || holding.end / step > holding.start / step);
}

void NodeHolders::prune() {
  for (;; places_ = std::min(places_, nodes_.places().size()) / 2) {
    std::erase_if(ended_, [&](const Holding& holding) { return !is_shown(holding); });
    if (ended_.size() <= most_) return;
  }
}

std::vector<NodeHolders::Holding> NodeHolders::finish() {
  ended_.insert(ended_.end(), running_.begin(), running_.end());
  prune();
  std::ranges::stable_sort(ended_, {}, &Holding::place);
  return std::move(ended_);
}

}  // namespace fairway
