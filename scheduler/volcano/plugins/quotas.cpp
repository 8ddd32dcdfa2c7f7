#include "scheduler/volcano/plugins/quotas.h"

#include <algorithm>
#include <span>
#include <vector>

namespace fairway::volcano {
namespace {

/// What a running job lacks of its minimum. Volcano takes that minimum in whole GPUs and what the job holds in
/// thousandths, so a lack of GPUs all but vanishes.
Amounts shortfall_of(const Job& job) {
  Amounts least = job.min_resources;
  for (std::size_t dimension = kGpus; dimension < kPods; ++dimension) least.of[dimension] /= 1000;
  return excess(least, job.allocated);
}

void count_jobs(State& state) {
  for (Queue& queue : state.queues) {
    queue.has_jobs = false;
    queue.request = queue.allocated;
    queue.elastic = {};
    queue.proportion.inqueue = {};
  }
  for (const Job* job : state.jobs) {
    Queue& queue = state.queues[job->queue];
    queue.has_jobs = true;
    for (const Stage& stage : job->stages) {
      if (stage.pending.size() > 0) queue.request.add(stage.shape->request, static_cast<double>(stage.pending.size()));
    }
    const int running = job->count(PodStatus::kRunning);
    if (job->phase == Phase::kInqueue) queue.proportion.inqueue.add(job->min_resources);
    if (running == 0 || std::ranges::equal(job->allocated.of, job->min_resources.of)) continue;
    if (job->phase == Phase::kRunning && running >= job->min_member) queue.proportion.inqueue.add(shortfall_of(*job));
    queue.elastic.add(excess(job->allocated, job->min_resources));
  }
  // Children come after their parents.
  for (std::size_t index = state.queues.size(); index-- > 0;) {
    Queue& queue = state.queues[index];
    queue.capacity.inqueue = queue.proportion.inqueue;
    if (queue.spec.parent == kNoId) continue;
    state.queues[queue.spec.parent].proportion.inqueue.add(queue.proportion.inqueue);
    state.queues[queue.spec.parent].elastic.add(queue.elastic);
  }
}

/// No CPU or memory in a capability means no limit, but no GPUs means none.
Amounts ceiling_of(const Amounts& available, const Amounts& guaranteed, const Amounts& guarantee, Amounts capability) {
  Amounts ceiling = excess(available, guaranteed);
  ceiling.add(guarantee);
  for (const std::size_t dimension : {kMemory, kVcores}) {
    if (capability.of[dimension] <= 0) capability.of[dimension] = ceiling.of[dimension];
  }
  ceiling.cap_at(capability);
  return ceiling;
}

void set_flat_ceilings(State& state) {
  Amounts guaranteed;
  for (const Queue& queue : state.queues) {
    if (queue.spec.is_live) guaranteed.add(queue.spec.guarantee);
  }
  for (Queue& queue : state.queues) {
    if (!queue.has_jobs) continue;
    const Amounts ceiling = ceiling_of(state.total, guaranteed, queue.spec.guarantee, queue.spec.capability);
    queue.proportion.ceiling = ceiling;
    queue.capacity.ceiling = ceiling;
    queue.capacity.deserved = queue.spec.deserved;
    queue.capacity.deserved.cap_at(ceiling);
    queue.capacity.deserved.raise_to(queue.spec.guarantee);
  }
}

void set_nested_ceilings(State& state) {
  std::vector<Amounts> guaranteed_below(state.queues.size());
  for (const Queue& queue : state.queues) {
    if (queue.spec.is_live && queue.spec.parent != kNoId) guaranteed_below[queue.spec.parent].add(queue.spec.guarantee);
  }
  std::vector<Amounts> capabilities(state.queues.size(), state.total);
  state.queues[kRootQueue].capacity.ceiling = state.total;
  state.queues[kRootQueue].capacity.deserved = state.total;
  for (std::size_t index = 1; index < state.queues.size(); ++index) {
    Queue& queue = state.queues[index];
    const QueueSpec& spec = queue.spec;
    Amounts& capability = capabilities[index];
    capability = capabilities[spec.parent];
    for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
      const double own = spec.capability.of[dimension];
      if (dimension < kGpus ? own > 0 : spec.capability.states(dimension)) capability.state(dimension, own);
    }
    queue.capacity.ceiling = ceiling_of(state.queues[spec.parent].capacity.ceiling, guaranteed_below[spec.parent],
                                        spec.guarantee, capability);
    queue.capacity.deserved = spec.deserved;
  }
}

/// Deals out the cluster by weight, each resource by itself, and again what queues cannot use, until nothing moves.
void share_by_weight(State& state) {
  std::vector<Queue*> hungry;
  for (Queue& queue : state.queues) {
    queue.proportion.deserved = {};
    if (queue.has_jobs) hungry.push_back(&queue);
  }
  for (Amounts left = state.total; !hungry.empty();) {
    double weights = 0;
    for (const Queue* queue : hungry) weights += queue->spec.weight;
    Amounts given;
    Amounts returned;
    std::size_t still_hungry = 0;
    for (Queue* queue : hungry) {
      Amounts& deserved = queue->proportion.deserved;
      const Amounts before = deserved;
      deserved.add(left, queue->spec.weight / weights);
      deserved.cap_at(queue->proportion.ceiling);
      for (std::size_t dimension = 0; dimension < kDimensions; ++dimension) {
        deserved.of[dimension] = std::min(deserved.of[dimension], queue->request.of[dimension]);
      }
      deserved.raise_to(queue->spec.guarantee);
      given.add(excess(deserved, before));
      returned.add(excess(before, deserved));
      if (!queue->request.fits_in(deserved) && deserved != before) hungry[still_hungry++] = queue;
    }
    hungry.resize(still_hungry);
    const Amounts before = left;
    left.add(returned);
    left = excess(left, given);
    if (left.is_empty() || left == before) break;
  }
}

/// The queues whose limits under the plugin bind a leaf, from the top.
std::span<const QueueId> limiting_queues(const State& state, QueueId leaf, Plugin plugin) {
  const std::span<const QueueId> lineage = state.queues[leaf].lineage;
  return plugin == Plugin::kCapacity && state.conf.is_hierarchical ? lineage : lineage.last(1);
}

std::optional<Hold> admit_to_queues(State& state, const Job& job, Plugin plugin) {
  if (!state.queues[job.queue].spec.is_open) return Hold{.kind = Hold::Kind::kQueueFull, .queue = job.queue};
  Quota Queue::*const quota = plugin == Plugin::kCapacity ? &Queue::capacity : &Queue::proportion;
  const std::span<const QueueId> limiting = limiting_queues(state, job.queue, plugin);
  for (auto id = limiting.rbegin(); id != limiting.rend(); ++id) {
    const Queue& queue = state.queues[*id];
    const Quota& own = queue.*quota;
    Amounts taken = queue.allocated;
    taken.add(queue.elastic, -1);
    taken.add(own.inqueue);
    if (const auto over = first_over(taken, job.min_resources, own.ceiling)) {
      const double claimed = own.inqueue.of[*over];
      return Hold{Hold::Kind::kQueueFull, 0, *id, *over, taken.of[*over] - claimed, claimed, own.ceiling.of[*over]};
    }
  }
  // The claim stands for the rest of the session even if a later plugin turns the job down.
  for (const QueueId id : limiting) (state.queues[id].*quota).inqueue.add(job.min_resources);
  return std::nullopt;
}

std::optional<Hold> limit_under(const State& state, QueueId leaf, const Amounts& request, Plugin plugin) {
  const bool by_weight = plugin == Plugin::kProportion;
  const Hold::Kind kind = by_weight ? Hold::Kind::kDeserved : Hold::Kind::kCapability;
  if (!state.queues[leaf].spec.is_open) return Hold{.kind = kind, .queue = leaf};
  const std::span<const QueueId> limiting = limiting_queues(state, leaf, plugin);
  for (auto id = limiting.rbegin(); id != limiting.rend(); ++id) {
    const Queue& queue = state.queues[*id];
    const Amounts& limit = by_weight ? queue.proportion.deserved : queue.capacity.ceiling;
    if (const auto over = first_over(queue.allocated, request, limit)) {
      return Hold{kind, 0, *id, *over, queue.allocated.of[*over], 0, limit.of[*over]};
    }
  }
  return std::nullopt;
}

/// One resource within the deserved amount is enough.
bool deserves_some_of(const Queue& queue, const Amounts& request) {
  for (std::size_t dimension = 0; dimension < kPods; ++dimension) {
    const double beyond = queue.allocated.of[dimension] + request.of[dimension] - queue.capacity.deserved.of[dimension];
    if (request.of[dimension] > 0 && beyond < kNegligible) return queue.spec.is_open;
  }
  return false;
}

}  // namespace

void open_quotas(State& state) {
  count_jobs(state);
  const Queue& root = state.queues[kRootQueue];
  state.inqueue = root.proportion.inqueue;
  state.admissible = {};
  state.admissible.add(state.total, state.conf.overcommit_factor);
  state.admissible.add(root.allocated, -1);
  set_flat_ceilings(state);
  if (state.conf.is_hierarchical) set_nested_ceilings(state);
  if (state.conf.loads(Plugin::kProportion)) share_by_weight(state);
  for (Queue& queue : state.queues) update_shares(queue);
}

void update_shares(Queue& queue) {
  queue.proportion.share = dominant_share(queue.allocated, queue.proportion.deserved);
  queue.capacity.share =
      queue.capacity.deserved.is_empty() ? 1 : dominant_share(queue.allocated, queue.capacity.deserved);
}

std::optional<Hold> admit(State& state, const Job& job) {
  for (const Plugin plugin : state.conf.admission) {
    if (plugin != Plugin::kOvercommit) {
      if (auto hold = admit_to_queues(state, job, plugin)) return hold;
    } else if (const auto over = first_over(state.inqueue, job.min_resources, state.admissible)) {
      const double limit = state.total.of[*over] * state.conf.overcommit_factor;
      return Hold{Hold::Kind::kOvercommit, 0,    kNoId, *over, limit - state.admissible.of[*over],
                  state.inqueue.of[*over], limit};
    }
  }
  if (state.conf.counts_admissions) state.inqueue.add(job.min_resources);
  return std::nullopt;
}

std::optional<Hold> limit_on(const State& state, QueueId queue, const Amounts& request) {
  for (const Plugin plugin : state.conf.allocatable) {
    if (auto hold = limit_under(state, queue, request, plugin)) return hold;
  }
  return std::nullopt;
}

bool is_overused(const State& state, QueueId queue) {
  return state.conf.stops_overused && state.queues[queue].proportion.deserved.fits_in(state.queues[queue].allocated);
}

bool may_reclaim(const State& state, QueueId queue, const Amounts& request) {
  return std::ranges::all_of(state.conf.may_reclaim, [&](Plugin plugin) {
    return plugin == Plugin::kProportion ? !limit_under(state, queue, request, plugin)
                                         : deserves_some_of(state.queues[queue], request);
  });
}

}  // namespace fairway::volcano
