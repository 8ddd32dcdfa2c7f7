#include "scheduler/capacity/skipping/pass_skipper.h"

#include <algorithm>
#include <utility>

#include "scheduler/capacity/allocation/heartbeat.h"
#include "scheduler/capacity/skipping/retries.h"

namespace fairway::capacity {

void PassSkipper::survey_nodes() {
  std::vector<NodeId> live;
  for (NodeId node = 0; node < state_.nodes.size(); ++node) {
    if (state_.ledger.nodes()[node].live) live.push_back(node);
    if (!state_.nodes[node].is_reserved()) continue;
    // Retries are counted by the ring, which is about to change.
    AskState& ask = *state_.nodes[node].reservation.ask;
    count_skipped_retries(state_, ask);
    ask.cannot_starve_before = {};
  }
  state_.clock.arrange(state_.ledger.nodes());
  passes_.arrange(choose_slots(std::move(live)), state_.nodes.size(), state_.clock.now());
  slots_changed();
}

bool PassSkipper::visit_next(Moment limit) {
  follow_changed_nodes();
  state_.news.changed_nodes.clear();
  nodes_followed_ = 0;
  if (limit <= state_.clock.now()) return false;

  const Moment until = std::min(limit, state_.calendar.first_moment(limit));
  if (passes_.slot_count() > 0 && offer_next(passes_.place_of(until))) {
    const Moment after_pass{state_.clock.now().time + 1, 0};
    const Place end = passes_.place_of(after_pass);
    while (offer_next(end)) continue;
    state_.clock.set_now({after_pass.time - 1, kNoId - 1});
    return true;
  }
  state_.clock.set_now(until);
  if (until == limit) return false;
  ++visited_;
  heartbeat(state_, until.node, false);
  state_.clock.set_now(until.just_after());
  return true;
}

bool PassSkipper::offer_next(Place end) {
  const Place next = first_needed(end);
  for (const Place place : skip_to(next)) visit(place);
  if (next == end) {
    passes_.move_to(end);
    return false;
  }
  visit(next);
  state_.clock.set_now(state_.clock.now().just_after());
  passes_.move_to(passes_.place_of(state_.clock.now()));
  follow_changed_nodes();
  return true;
}

void PassSkipper::visit(Place place) {
  state_.clock.set_now(passes_.moment_at(place));
  offer(passes_.node_at(place.slot));
}

// The list stays whole until the pass is over, since gangs read it too.
void PassSkipper::follow_changed_nodes() {
  const std::vector<NodeId>& changed = state_.news.changed_nodes;
  for (; nodes_followed_ < changed.size(); ++nodes_followed_) node_changed(changed[nodes_followed_]);
}

}  // namespace fairway::capacity
