#pragma once

// The overcommit, proportion and capacity plugins: what is admitted, and what a queue may hold.

#include <optional>

#include "scheduler/volcano/state/state.h"

namespace fairway::volcano {

/// Works out the claims and each queue's quota, as a session does when it opens.
void open_quotas(State& state);
/// After a change of what a leaf holds. A parent's share stays as it was when the session opened.
void update_shares(Queue& queue);

/// Admits the job and counts its claim, or says what stands in the way.
std::optional<Hold> admit(State& state, const Job& job);
/// What keeps the queue from holding `request` as well, if anything.
std::optional<Hold> limit_on(const State& state, QueueId queue, const Amounts& request);
bool is_overused(const State& state, QueueId queue);
/// Whether the queue is owed enough to evict pods of other queues for `request`.
bool may_reclaim(const State& state, QueueId queue, const Amounts& request);

}  // namespace fairway::volcano
