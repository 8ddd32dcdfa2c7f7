#include "scheduler/volcano/plugins/order.h"

#include <algorithm>
#include <tuple>

namespace fairway::volcano {
namespace {

/// How many queues from root down two leaves have in common.
std::size_t shared_ancestors(const Queue& left, const Queue& right) {
  const auto split =
      std::mismatch(left.lineage.begin(), left.lineage.end() - 1, right.lineage.begin(), right.lineage.end() - 1);
  return static_cast<std::size_t>(split.first - left.lineage.begin());
}

}  // namespace

bool goes_before(const State& state, QueueId left, QueueId right) {
  for (const Plugin plugin : state.conf.queue_order) {
    const Queue* first = &state.queues[left];
    const Queue* second = &state.queues[right];
    if (first->spec.priority != second->spec.priority) return first->spec.priority > second->spec.priority;
    if (plugin == Plugin::kProportion) {
      if (first->proportion.share != second->proportion.share)
        return first->proportion.share < second->proportion.share;
      continue;
    }
    if (state.conf.is_hierarchical) {
      const std::size_t depth = shared_ancestors(*first, *second);
      first = &state.queues[first->lineage[depth]];
      second = &state.queues[second->lineage[depth]];
    }
    if (first->capacity.share != second->capacity.share) return first->capacity.share < second->capacity.share;
    const bool second_deserves_nothing = second->capacity.deserved.is_empty();
    if (first->capacity.deserved.is_empty() != second_deserves_nothing) return second_deserves_nothing;
  }
  return left < right;
}

bool goes_before(const State& state, const Job* left, const Job* right) {
  for (const Plugin plugin : state.conf.job_order) {
    if (plugin == Plugin::kPriority && left->priority != right->priority) return left->priority > right->priority;
    if (plugin == Plugin::kGang && left->has_its_gang() != right->has_its_gang()) return right->has_its_gang();
    if (plugin == Plugin::kDrf && left->share != right->share) return left->share < right->share;
  }
  return left->serial < right->serial;
}

bool goes_before(const State& state, const Pod* left, const Pod* right) {
  const auto rank = [&](const Pod& pod) {
    return std::tuple{state.conf.orders_tasks ? pod.stage->priority : 0, pod.index, pod.created, pod.stage->index};
  };
  return rank(*left) < rank(*right);
}

bool is_evicted_before(const State& state, const Pod* left, const Pod* right, QueueId taker) {
  const Job& first = job_of(*left);
  const Job& second = job_of(*right);
  if (&first == &second) return !goes_before(state, left, right);
  if (first.queue == second.queue) return !goes_before(state, &first, &second);
  if (state.conf.is_hierarchical) {
    // The nearest relatives give first.
    const std::size_t first_kin = shared_ancestors(state.queues[first.queue], state.queues[taker]);
    const std::size_t second_kin = shared_ancestors(state.queues[second.queue], state.queues[taker]);
    if (first_kin != second_kin) return first_kin > second_kin;
  }
  return !goes_before(state, first.queue, second.queue);
}

bool is_schedulable(const State& state, const Job& job) {
  return job.phase != Phase::kPending && (job.valid_pods() >= job.min_member || !state.conf.loads(Plugin::kGang));
}

bool is_pipelined(const State& state, const Job& job) {
  return !state.conf.pipelines_gangs ||
         job.ready() + job.pending_best_effort + job.count(PodStatus::kPipelined) >= job.min_member;
}

bool is_starving(const State& state, const Job& job) {
  const int served = job.ready() + job.count(PodStatus::kPipelined);
  return !state.conf.starving.empty() && std::ranges::all_of(state.conf.starving, [&](Plugin plugin) {
    return served < (plugin == Plugin::kGang ? job.min_member : job.pods());
  });
}

}  // namespace fairway::volcano
