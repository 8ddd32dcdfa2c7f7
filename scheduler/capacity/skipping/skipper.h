#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scheduler/capacity/skipping/slot_set.h"
#include "scheduler/capacity/skipping/walk_trace.h"
#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Chooses which heartbeats run the rules, and accounts for the others.
///
/// After any change, the next walk in each partition is made for real. If it proposes nothing, the partition is quiet:
/// only a node that the walk's trace singles out is visited, besides those with containers due.
class Skipper {
 public:
  explicit Skipper(State& state) : state_{state}, watches_(state.partition_count()) {}

  /// Call it after nodes join or the config changes.
  void survey_nodes();

  /// Runs the next heartbeat before `limit` that can change something. With none, moves to `limit` and says false.
  bool visit_next(Moment limit);

  [[nodiscard]] std::int64_t visited() const { return visited_; }

 private:
  using Place = HeartbeatClock::Place;

  struct Watch {
    SlotSet walkable;
    WalkTrace trace;
    std::int64_t traced_at = -1;  ///< The state's count of changes.
  };

  /// A node's free memory, vcores and GPUs. Most nodes are ruled out by this copy, which stays in the cache.
  using Room = std::array<std::int64_t, kGpus + 1>;

  void classify(NodeId node);
  [[nodiscard]] bool would_get_proposal(const WalkTrace& trace, NodeId node) const;
  [[nodiscard]] bool is_quiet(const Watch& watch) const;
  [[nodiscard]] Place first_needed(Place end) const;
  void skip_to(Place end);
  void visit(NodeId node);

  State& state_;
  std::vector<Watch> watches_;  ///< By partition.
  std::vector<Room> rooms_;     ///< By node.
  SlotSet always_visited_;
  Moment limit_ = kNever;
  Place limit_place_;
  std::int64_t visited_ = 0;
};

}  // namespace fairway::capacity
