#pragma once

// A reserved node retries at every heartbeat, and a retry that fails only raises two counters of its ask. The fast
// path does not visit those heartbeats: it works the counters out from the clock when a rule needs them.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Whether a retry counts may depend on the node, if the ask is strict or too large for it, so those are made for real.
/// Multi-node placement skips whole rounds instead: see counter_log.h.
inline bool skips_retries(const State& state, const AskState& ask) {
  return state.news.skips && ask.relax && !ask.has_outgrown_a_node && state.scheduling != Scheduling::kMultiNode;
}

/// Adds the retries that have been skipped. Call it before the ask's reservations change or its counters are read.
void count_skipped_retries(const State& state, AskState& ask);

/// Call it when a reserved node has shrunk, or its ask has grown.
void check_reserved_node_size(State& state, NodeId node);

/// A heartbeat no later than the retry that brings the ask's up-to-date `failed_retries` to `target`. Only in a walk.
Moment retry_reaching(const State& state, const AskState& ask, std::int64_t target);

}  // namespace fairway::capacity
