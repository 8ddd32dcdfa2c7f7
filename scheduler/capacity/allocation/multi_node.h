#pragma once

#include <cstddef>
#include <vector>

#include "scheduler/capacity/allocation/node_order.h"

namespace fairway::capacity {

/// Multi-node placement, in which an ask chooses among all the nodes of a partition.
class MultiNodePlacement {
 public:
  explicit MultiNodePlacement(State& state) : state_{state} {}

  /// After nodes joined or left.
  void survey_nodes();
  void node_changed(NodeId node);

  [[nodiscard]] std::int64_t node_count(PartitionId partition) const {
    return std::ssize(orders_[partition].entries());
  }

  /// Retries the partition's reservations, and then walks once. CapacityScheduler.allocateContainersOnMultiNodes
  /// Returns the ask whose proposal was refused, if there is one.
  const AskState* run_round(PartitionId partition);

 private:
  /// Follows the nodes that have changed since so many had.
  void catch_up(std::size_t known);

  State& state_;
  std::vector<NodeOrder> orders_;  ///< By partition.
};

}  // namespace fairway::capacity
