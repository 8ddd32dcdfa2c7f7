#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "scheduler/cluster/ledger.h"
#include "scheduler/placement/placer.h"

namespace fairway {

/// Counts the GPUs that are free while asks for GPUs wait, and that none of those asks could use.
class StrandedGpus {
 public:
  explicit StrandedGpus(const ResourceTypes& types) : placer_{{}, types, 0} {}

  void note_nodes(const Ledger& ledger);
  void note_asked(const Ledger& ledger, const Request& request, PartitionId partition, std::int64_t count);
  void note_start(const Ledger& ledger, ContainerId id);
  void note_end(const Ledger& ledger, ContainerId id);
  /// Books `span` to the present state.
  void measure(Millis span);
  /// Roughly the steps that `measure` takes.
  [[nodiscard]] std::size_t effort() const { return gpu_nodes_.size() * waiting_.size(); }

  [[nodiscard]] bool has_gpus() const { return !gpu_nodes_.empty(); }
  [[nodiscard]] double gpu_hours() const { return gpu_ms_ / 3'600'000; }
  [[nodiscard]] double peak() const { return peak_; }
  [[nodiscard]] double latest() const { return latest_; }

 private:
  [[nodiscard]] std::int64_t stranded_on(const NodeRoom& node) const;

  Placer placer_;
  std::vector<NodeId> gpu_nodes_;
  std::vector<Resources> totals_;  ///< Of every node, as last seen.
  std::vector<ShapeId> shapes_;    ///< By container; `kNoId` on a node without GPUs.
  std::map<ShapeId, std::int64_t> waiting_;
  double gpu_ms_ = 0;
  double peak_ = 0;
  double latest_ = 0;
};

}  // namespace fairway
