#pragma once

// On a large cluster a node or a container was last touched minutes ago, so waiting for memory would be most of the
// cost of a heartbeat. These ask for it early, and change nothing.

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

inline bool outgrows_cache(const State& state) {
  constexpr int kNodesThatFit = 500;
  return state.ledger.live_nodes() > kNodesThatFit;
}

template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item* first, std::size_t count = 1) {
  const auto* bytes = static_cast<const char*>(static_cast<const void*>(first));
  for (std::size_t offset = 0; offset < count * sizeof(Item); offset += kCacheLineBytes) {
    __builtin_prefetch(bytes + offset);
  }
}

// A compiler drops the call of a function that only prefetches, so each is forced inline.
[[gnu::always_inline]] inline void prefetch_node(const State& state, NodeId node) {
  prefetch(&state.nodes[node].free);
  prefetch(&state.nodes[node].total);
  const Node& record = state.ledger.nodes()[node];
  prefetch(&record.used.amounts.front());
  prefetch(&record.containers);
  prefetch(&state.clock.phase_of(node));
  prefetch(&state.clock.slot_of(node));
}

[[gnu::always_inline]] inline void prefetch_containers_on(const State& state, NodeId node) {
  const std::vector<ContainerId>& containers = state.ledger.nodes()[node].containers;
  prefetch(containers.data(), containers.size());
}

// These go in steps, since each needs what the one before has fetched.

/// For when one node after another is being served.
[[gnu::always_inline]] inline void prefetch_coming_offers(const State& state, std::size_t slot) {
  if (!outgrows_cache(state) || slot + 4 >= state.clock.slot_count()) return;
  prefetch_node(state, state.clock.node_at(slot + 4));
  prefetch_containers_on(state, state.clock.node_at(slot + 1));
}

[[gnu::always_inline]] inline void prefetch_coming_ends(const State& state) {
  if (!outgrows_cache(state)) return;
  const Ledger& ledger = state.ledger;
  if (const Calendar::Entry* later = state.calendar.peek(3); later != nullptr && later->container != kNoId) {
    prefetch(&ledger.container(later->container));
    prefetch(&ledger.container(later->container).outcome);
    prefetch_node(state, later->node);
  }
  if (const Calendar::Entry* next = state.calendar.peek(1); next != nullptr && next->container != kNoId) {
    prefetch_containers_on(state, next->node);
    const AppId app = ledger.container(next->container).app;
    prefetch(&ledger.app(app));
    if (state.apps[app]) prefetch(state.apps[app].get());
  }
}

}  // namespace fairway::capacity
