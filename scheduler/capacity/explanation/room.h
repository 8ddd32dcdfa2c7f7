#pragma once

// Where containers would fit, limits aside.

#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// What no container holds. A reservation holds nothing.
Amounts idle_in(const State& state, PartitionId partition);
/// How far the queue's containers are above its guarantee; negative where they are below.
Amounts excess_of(const Queue& queue, PartitionId partition);
/// Whether the ask would fit at the node's next heartbeat, by lazy preemption if need be.
bool has_room(const State& state, NodeId node, const AskState& ask);
bool has_node_large_enough(const State& state, PartitionId partition, const Amounts& size);

/// Remembers its answers, so it serves one state only.
class RoomSurvey {
 public:
  /// The nodes that have room for one size.
  struct Room {
    std::vector<NodeId> open;
    std::vector<NodeId> reserved;
    std::vector<NodeId> killable;  ///< Not among the others; whether they have room depends on who asks.
  };
  enum class Extent { kToFirstOpenNode, kAllNodes };

  explicit RoomSurvey(const State& state) : state_{state} {}

  /// Valid until the next call.
  const Room& room_for(const Amounts& size, PartitionId partition, Extent extent = Extent::kToFirstOpenNode);

 private:
  struct Entry {
    Amounts size;
    PartitionId partition;
    Extent extent;
    Room room;
  };

  const State& state_;
  std::vector<Entry> entries_;
};

}  // namespace fairway::capacity
