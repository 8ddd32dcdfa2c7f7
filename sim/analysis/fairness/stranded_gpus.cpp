#include "sim/analysis/fairness/stranded_gpus.h"

#include <algorithm>

namespace fairway {

void StrandedGpus::note_nodes(const Ledger& ledger) {
  for (NodeId id = 0; id < ledger.nodes().size(); ++id) {
    const Node& node = ledger.nodes()[id];
    if (id == totals_.size()) {
      placer_.add_node(node);
      totals_.push_back(node.total);
      if (node.total.gpus() > 0) gpu_nodes_.push_back(id);
    }
    if (node.total != totals_[id]) placer_.shrink_node(id, totals_[id] - node.total);
    totals_[id] = node.total;
    if (!node.live) placer_.remove_node(id);
  }
}

void StrandedGpus::note_asked(const Ledger& ledger, const Request& request, PartitionId partition, std::int64_t count) {
  if (request.size.gpus() == 0) return;
  for (PartitionId where = 0; where < ledger.partitions().size(); ++where) {
    if (where != partition && (partition != kDefaultPartition || !ledger.partitions()[where].shared)) continue;
    const ShapeId shape = placer_.intern(request.size, where, request.gpu_models);
    if ((waiting_[shape] += count) == 0) waiting_.erase(shape);
  }
}

void StrandedGpus::note_start(const Ledger& ledger, ContainerId id) {
  const Container& container = ledger.container(id);
  if (container.node >= totals_.size()) note_nodes(ledger);
  if (id >= shapes_.size()) shapes_.resize(id + 1);
  shapes_[id] = totals_[container.node].gpus() == 0 ? kNoId : placer_.intern(*container.size, kDefaultPartition);
  if (shapes_[id] != kNoId) placer_.take(shapes_[id], {container.node, container.shared_gpu});
}

void StrandedGpus::note_end(const Ledger& ledger, ContainerId id) {
  const Container& container = ledger.container(id);
  if (shapes_[id] != kNoId) placer_.release(shapes_[id], {container.node, container.shared_gpu});
}

std::int64_t StrandedGpus::stranded_on(const NodeRoom& node) const {
  if (!node.live || node.free.gpus() == 0) return 0;
  std::int64_t smallest = 0;
  for (const auto& entry : waiting_) {
    const Shape& shape = placer_.shape(entry.first);
    if (node.fits(shape) && (smallest == 0 || shape.size.gpus() < smallest)) smallest = shape.size.gpus();
  }
  if (smallest == 0) return node.free.gpus();
  std::int64_t stranded = 0;
  for (const SharedDevice& device : node.shared) stranded += device.free < smallest ? device.free : 0;
  return stranded;
}

void StrandedGpus::measure(Millis span) {
  std::int64_t stranded = 0;
  if (!waiting_.empty()) {
    for (const NodeId node : gpu_nodes_) stranded += stranded_on(placer_.nodes()[node]);
  }
  latest_ = static_cast<double>(stranded) / kWholeGpu;
  peak_ = std::max(peak_, latest_);
  gpu_ms_ += latest_ * static_cast<double>(span);
}

}  // namespace fairway
