#pragma once

// Who goes first, and what the priority and gang plugins say of a job.

#include "scheduler/volcano/state/state.h"

namespace fairway::volcano {

bool goes_before(const State& state, QueueId left, QueueId right);
bool goes_before(const State& state, const Job* left, const Job* right);
/// Of one job.
bool goes_before(const State& state, const Pod* left, const Pod* right);
/// Whether `left` is evicted for a pod of queue `taker` before `right` is.
bool is_evicted_before(const State& state, const Pod* left, const Pod* right, QueueId taker);

/// It is admitted, and has enough pods to make up its gang.
bool is_schedulable(const State& state, const Job& job);
/// Its pods that have room may be bound.
inline bool is_ready(const State& state, const Job& job) { return !state.conf.waits_for_gang || job.has_its_gang(); }
/// It would be ready if its pipelined pods had their room.
bool is_pipelined(const State& state, const Job& job);
/// It may evict others.
bool is_starving(const State& state, const Job& job);

}  // namespace fairway::volcano
