#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "scheduler/capacity/state/state.h"
#include "scheduler/resource/type_order.h"

namespace fairway::capacity {

/// The live nodes of one partition in the order in which multi-node placement tries them: least allocated first, and
/// then by name. ResourceUsageMultiNodeLookupPolicy
class NodeOrder {
 public:
  struct Entry {
    Amounts allocated;  ///< Memory, vcores, and then the other types in the order in which they are compared.
    std::uint32_t name_rank = 0;
    NodeId node = 0;

    friend bool operator<(const Entry& left, const Entry& right) {
      const auto order = left.allocated.amounts <=> right.allocated.amounts;
      return order != 0 ? order < 0 : left.name_rank < right.name_rank;
    }
  };

  NodeOrder(const State& state, std::vector<NodeId> nodes);

  /// After the node's room or reservation changed.
  void update(const State& state, NodeId node);

  [[nodiscard]] const std::set<Entry>& entries() const { return entries_; }
  /// In the order of joining.
  [[nodiscard]] const std::set<NodeId>& reserved() const { return reserved_; }

  [[nodiscard]] NodeId first_to_join() const { return first_to_join_; }
  /// The first node before the last one whose free room holds `size`, or else the last.
  NodeId first_with_room(const State& state, const Amounts& size);

 private:
  NodeId first_to_join_;
  TypeOrder compared_types_;
  std::set<Entry> entries_;
  std::vector<std::set<Entry>::iterator> places_;  ///< By node.
  std::set<NodeId> reserved_;
  std::vector<Amounts> sizes_without_room_;
};

}  // namespace fairway::capacity
