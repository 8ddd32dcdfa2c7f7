#pragma once

#include <vector>

#include "scheduler/capacity/skipping/skipper.h"

namespace fairway::capacity {

/// What the two asynchronous modes share: heartbeats only free containers, and a pass is one step.
class PassSkipper : public Skipper {
 public:
  explicit PassSkipper(State& state) : state_{state}, passes_{*state.passes} {}

  void survey_nodes() final;
  bool visit_next(Moment limit) final;

 protected:
  using Place = Ring::Place;

  /// The nodes that get a slot, from the live ones in the order of joining.
  [[nodiscard]] virtual std::vector<NodeId> choose_slots(std::vector<NodeId> live) const { return live; }
  virtual void slots_changed() = 0;
  virtual void node_changed(NodeId node) = 0;
  /// From the ring's place on; `end` if no offer before it can change anything.
  [[nodiscard]] virtual Place first_needed(Place end) const = 0;
  /// Accounts for the offers up to `end`. Returns those of them that must still be made, in order.
  virtual std::vector<Place> skip_to(Place end) = 0;
  /// With the clock at that offer.
  virtual void offer(NodeId node) = 0;

  State& state_;
  PassClock& passes_;

 private:
  /// Makes the first needed offer before `end`, if there is one.
  bool offer_next(Place end);
  void visit(Place place);
  void follow_changed_nodes();

  std::size_t nodes_followed_ = 0;
};

}  // namespace fairway::capacity
