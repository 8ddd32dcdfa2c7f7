#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "scheduler/hdrf/claims.h"

namespace fairway {

/// Makes room by taking containers out on trial, and then ends them all or puts them all back.
class Eviction {
 public:
  using MayEvict = std::function<bool(ContainerId)>;

  /// `candidates` are in the order in which they should go. `may_evict` sees the trial's earlier evictions.
  Eviction(ContainerAllocator& allocator, Claims& claims, const std::vector<ContainerId>& candidates,
           MayEvict may_evict);

  /// Until `size` more is within the maximums of the leaf and its ancestors.
  bool make_headroom(PartitionId partition, QueueId leaf, const Resources& size);
  /// Places one more container on trial.
  bool make_room(AppId app, StageIndex stage, ShapeId shape);
  /// Ends the evicted containers, and returns the places, which are then free.
  std::vector<GangMember> commit();
  void abandon();

 private:
  struct Candidate {
    ContainerId id = 0;
    std::uint64_t serial = 0;
  };

  [[nodiscard]] bool is_available(const Candidate& candidate) const;
  [[nodiscard]] bool relieves(const Candidate& candidate, const Shape& shape) const;
  bool clear_node(NodeId node, ShapeId shape);
  void take_out(ContainerId id);
  void put_back(std::size_t keep);
  void undo_trial();

  ContainerAllocator& allocator_;
  Claims& claims_;
  const Ledger& ledger_;
  MayEvict may_evict_;
  std::vector<Candidate> candidates_;
  std::vector<NodeId> nodes_;  ///< In the order of their first candidates.
  std::map<NodeId, std::vector<Candidate>> by_node_;
  std::map<ShapeId, std::size_t> nodes_tried_;
  std::vector<ContainerId> evicted_;
  std::vector<GangMember> members_;
};

}  // namespace fairway
