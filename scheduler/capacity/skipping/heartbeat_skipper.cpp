#include <algorithm>
#include <utility>

#include "scheduler/capacity/allocation/heartbeat.h"
#include "scheduler/capacity/skipping/offer_filter.h"
#include "scheduler/capacity/skipping/skipper.h"
#include "scheduler/capacity/state/prefetch.h"

namespace fairway::capacity {
namespace {

class HeartbeatSkipper final : public Skipper {
 public:
  explicit HeartbeatSkipper(State& state) : state_{state}, clock_{state.clock}, filter_{state, state.clock} {}

  void survey_nodes() override {
    clock_.arrange(state_.ledger.nodes());
    filter_.survey_nodes();
    limit_ = kNever;
  }

  void nodes_joined(std::span<const NodeId> nodes) override {
    if (nodes.size() != 1 || clock_.slot_count() == 0) return survey_nodes();
    clock_.add(nodes.front(), state_.ledger.nodes()[nodes.front()].first_heartbeat);
    filter_.add(nodes.front());
    limit_ = kNever;
  }

  void node_lost(NodeId node) override { filter_.drop(node); }

  bool visit_next(Moment limit) override {
    NodeId previous = kNoId;
    for (const NodeId node : state_.news.changed_nodes) {
      if (std::exchange(previous, node) != node) filter_.classify(node);
    }
    state_.news.changed_nodes.clear();
    if (limit != limit_) {
      limit_ = limit;
      limit_place_ = clock_.place_of(limit);
    }
    const Moment appointment = std::min(state_.calendar.first_moment(limit), filter_.quiet_until());
    const Ring::Place end = appointment < limit ? clock_.place_of_heartbeat(appointment) : limit_place_;
    const Ring::Place next = filter_.first_needed(end);
    if (filter_.counts_skipped_offers()) {
      for (const Ring::Place place : filter_.skip_to(next)) visit(clock_.moment_at(place));
    }
    if (next == end && appointment >= limit) {
      clock_.set_now(limit);
      clock_.move_to(limit_place_);
      return false;
    }
    offers_in_a_row_ = next == clock_.place() ? offers_in_a_row_ + 1 : 0;
    if (offers_in_a_row_ > 1) prefetch_coming_offers(state_, next.slot);
    visit(next == end ? appointment : clock_.moment_at(next));
    clock_.set_now(clock_.now().just_after());
    clock_.move_to({next.lap_start, next.slot + 1});
    return true;
  }

 private:
  void visit(Moment moment) {
    ++visited_;
    clock_.set_now(moment);
    filter_.trace_offer(moment.node, [&] { heartbeat(state_, moment.node); });
  }

  State& state_;
  HeartbeatClock& clock_;
  OfferFilter filter_;
  Moment limit_ = kNever;
  Ring::Place limit_place_;
  std::int64_t offers_in_a_row_ = 0;
};

}  // namespace

std::unique_ptr<Skipper> make_heartbeat_skipper(State& state) { return std::make_unique<HeartbeatSkipper>(state); }

}  // namespace fairway::capacity
