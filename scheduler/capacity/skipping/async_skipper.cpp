#include <algorithm>

#include "scheduler/capacity/allocation/heartbeat.h"
#include "scheduler/capacity/skipping/offer_filter.h"
#include "scheduler/capacity/skipping/pass_skipper.h"

namespace fairway::capacity {
namespace {

class AsyncSkipper final : public PassSkipper {
 public:
  explicit AsyncSkipper(State& state) : PassSkipper{state}, filter_{state, passes_} {}

 private:
  void slots_changed() override { filter_.survey_nodes(); }
  void node_changed(NodeId node) override { filter_.classify(node); }

  [[nodiscard]] Place first_needed(Place end) const override {
    const Moment until = filter_.quiet_until();
    return filter_.first_needed(until < passes_.moment_at(end) ? passes_.place_of(until) : end);
  }

  std::vector<Place> skip_to(Place end) override { return filter_.skip_to(end); }

  void offer(NodeId node) override {
    filter_.trace_offer(node, [&] { offer_in_pass(state_, node); });
    filter_.classify(node);
  }

  OfferFilter filter_;
};

}  // namespace

std::unique_ptr<Skipper> make_async_skipper(State& state) { return std::make_unique<AsyncSkipper>(state); }

}  // namespace fairway::capacity
