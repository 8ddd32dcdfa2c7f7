#pragma once

#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Tells which offers of single nodes can change something.
///
/// After any change, the next walk in each partition is made for real. If it proposes nothing, the partition is quiet:
/// only a node that the walk's trace singles out needs an offer.
class OfferFilter {
 public:
  using Place = Ring::Place;

  OfferFilter(State& state, const Ring& ring) : state_{state}, ring_{ring}, watches_(state.partition_count()) {}

  /// After the ring was arranged.
  void survey_nodes();
  /// After the ring gave the newest node a slot.
  void add(NodeId node);
  /// The node keeps its slot, and is never offered again.
  void drop(NodeId node);
  /// After the node's room or reservation changed.
  void classify(NodeId node);

  /// The first offer at which a quiet walk might end otherwise, through time alone.
  [[nodiscard]] Moment quiet_until() const;
  /// From the ring's place on; `end` if there is none before it.
  [[nodiscard]] Place first_needed(Place end) const;
  /// Whether skipped offers would have done anything, so that `skip_to` must be told of them.
  [[nodiscard]] bool counts_skipped_offers() const {
    return watches_.size() > 1 || !watches_.front().trace.counters.empty();
  }
  /// Moves the counters for the offers up to `end`. Returns those of them that must still be made, in order.
  std::vector<Place> skip_to(Place end);

  /// Calls `make`, which offers the node, and learns from its last walk.
  template <class Make>
  void trace_offer(NodeId node, Make make) {
    Watch& watch = watches_[state_.partition_of(node)];
    const std::int64_t walks = watch.trace.walks;
    state_.news.trace = &watch.trace;
    make();
    state_.news.trace = &state_.news.scratch;
    if (watch.trace.walks != walks) watch.traced_at = watch.trace.repeats ? state_.news.changes : -1;
  }

 private:
  struct Watch {
    SlotSet walkable;
    WalkTrace trace;
    std::int64_t traced_at = -1;  ///< The count of changes.
  };
  /// A node's free memory, vcores and GPUs. Most nodes are ruled out by this copy, which stays in the cache.
  using Room = WalkTrace::Room;

  [[nodiscard]] bool would_get_proposal(const WalkTrace& trace, std::size_t slot) const;
  [[nodiscard]] bool is_quiet(const Watch& watch) const;

  State& state_;
  const Ring& ring_;
  std::vector<Watch> watches_;  ///< By partition.
  std::vector<Room> rooms_;     ///< By slot.
  SlotSet always_offered_;
};

}  // namespace fairway::capacity
