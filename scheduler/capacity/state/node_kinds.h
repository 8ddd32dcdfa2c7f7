#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/cluster/records.h"

namespace fairway::capacity {

/// Each node's size and partition. A large cluster's records do not fit the processor's cache, and this copy does.
class NodeKinds {
 public:
  struct Kind {
    Resources total;
    PartitionId partition = kDefaultPartition;
  };

  /// Call it when a node joins or shrinks.
  void learn(NodeId node, const Node& record) {
    if (kinds_.empty() || kinds_.back().total != record.total || kinds_.back().partition != record.partition) {
      kinds_.push_back({record.total, record.partition});
    }
    if (node >= kind_by_node_.size()) kind_by_node_.resize(node + 1);
    kind_by_node_[node] = static_cast<std::uint32_t>(kinds_.size() - 1);
  }

  const Kind& operator[](NodeId node) const { return kinds_[kind_by_node_[node]]; }

 private:
  std::vector<Kind> kinds_;
  std::vector<std::uint32_t> kind_by_node_;
};

}  // namespace fairway::capacity
