#include "scheduler/volcano/plugins/victims.h"

#include <algorithm>
#include <cmath>

namespace fairway::volcano {
namespace {

bool outranks(const Pod& taker, const Pod& pod) {
  return &job_of(taker) == &job_of(pod) ? taker.stage->priority < pod.stage->priority
                                        : job_of(taker).priority > job_of(pod).priority;
}

bool overlap(const Amounts& left, const Amounts& right, std::size_t dimensions) {
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    if (left.of[dimension] >= kNegligible && right.of[dimension] >= kNegligible) return true;
  }
  return false;
}

/// Under the capacity plugin, for a queue that holds `held`.
bool can_spare(const Queue& queue, const Amounts& held, const Amounts& pod, const Amounts& wanted) {
  Amounts rest = held;
  rest.add(pod, -1);
  if (!overlap(pod, wanted, kPods) || !queue.spec.guarantee.fits_in(rest)) return false;
  const Amounts& deserved = queue.capacity.deserved;
  if (!overlap(pod, deserved, kDimensions)) return true;
  for (std::size_t dimension = 0; dimension < kPods; ++dimension) {
    const bool counts = dimension < kGpus ? deserved.of[dimension] >= kNegligible : deserved.states(dimension);
    if (counts && pod.of[dimension] > 0 && held.of[dimension] > deserved.of[dimension]) return true;
  }
  return false;
}

}  // namespace

bool VictimChooser::can_clear(NodeId node, const Pod& taker, VictimScope scope) {
  const NodeState& there = state_.nodes[node];
  const auto is_enough = [&](const std::vector<Pod*>& pods) {
    Amounts room = there.future_idle;
    for (const Pod* pod : pods) room.add(request_of(*pod));
    return request_of(taker).fits_in(room);
  };
  candidates_.clear();
  victims_.clear();
  for (Pod* pod : there.running) {
    if (is_in_scope(*pod, taker, scope)) candidates_.push_back(pod);
  }
  const bool reclaims = scope == VictimScope::kOtherQueues;
  if (candidates_.empty()) return !reclaims && request_of(taker).fits_in(there.future_idle);
  if (!is_enough(candidates_)) return false;
  poll_tiers(reclaims ? state_.conf.reclaim_victims : state_.conf.preempt_victims, taker);
  return is_enough(victims_);
}

bool VictimChooser::is_in_scope(const Pod& pod, const Pod& taker, VictimScope scope) const {
  if (pod.status != PodStatus::kRunning) return false;
  const Job& job = job_of(pod);
  if (scope == VictimScope::kOtherQueues) {
    return job.queue != job_of(taker).queue && state_.queues[job.queue].spec.reclaimable;
  }
  if (job.queue != job_of(taker).queue || (&job == &job_of(taker)) != (scope == VictimScope::kOwnJob)) return false;
  return !taker.stage->shape->is_best_effort || pod.stage->shape->is_best_effort;
}

/// A plugin that allows nothing passes the question to the next tier. Plugins that merely disagree do not: the one
/// after them starts afresh.
void VictimChooser::poll_tiers(const std::vector<Voters>& tiers, const Pod& taker) {
  for (const Voters& tier : tiers) {
    for (const Plugin plugin : tier) {
      poll(plugin, taker);
      if (victims_.empty() || allowed_.empty()) {
        victims_ = allowed_;
      } else {
        std::erase_if(victims_, [&](const Pod* pod) { return std::ranges::find(allowed_, pod) == allowed_.end(); });
      }
      if (allowed_.empty()) break;
    }
    if (!victims_.empty()) return;
  }
}

void VictimChooser::poll(Plugin plugin, const Pod& taker) {
  allowed_.clear();
  switch (plugin) {
    case Plugin::kPriority:
      for (Pod* pod : candidates_) {
        if (outranks(taker, *pod)) allowed_.push_back(pod);
      }
      return;
    case Plugin::kGang:
      return poll_gang();
    case Plugin::kDrf:
      return poll_drf(taker);
    case Plugin::kProportion:
    case Plugin::kCapacity:
      return poll_quotas(plugin, taker);
    default:
      // conformance spares only the pods of the system.
      allowed_ = candidates_;
  }
}

void VictimChooser::poll_gang() {
  const Job* job = nullptr;
  int spare = 0;
  for (Pod* pod : candidates_) {
    if (std::exchange(job, &job_of(*pod)) != &job_of(*pod)) spare = job->ready() - job->min_member;
    if (spare-- > 0) allowed_.push_back(pod);
  }
}

void VictimChooser::poll_drf(const Pod& taker) {
  constexpr double kEqualShares = 1e-6;
  Amounts held = job_of(taker).allocated;
  held.add(request_of(taker));
  const double takers_share = dominant_share(held, state_.total);
  const Job* job = nullptr;
  for (Pod* pod : candidates_) {
    if (std::exchange(job, &job_of(*pod)) != &job_of(*pod)) held = job->allocated;
    held.add(request_of(*pod), -1);
    if (takers_share - dominant_share(held, state_.total) <= kEqualShares) allowed_.push_back(pod);
  }
}

void VictimChooser::poll_quotas(Plugin plugin, const Pod& taker) {
  left_to_queues_.clear();
  for (Pod* pod : candidates_) {
    const QueueId id = job_of(*pod).queue;
    const Queue& queue = state_.queues[id];
    const auto known = std::ranges::find(left_to_queues_, id, &std::pair<QueueId, Amounts>::first);
    Amounts& held =
        (known == left_to_queues_.end() ? left_to_queues_.emplace_back(id, queue.allocated) : *known).second;
    const bool gives = plugin == Plugin::kProportion ? !held.fits_in(queue.proportion.deserved)
                                                     : can_spare(queue, held, request_of(*pod), request_of(taker));
    if (!gives) continue;
    held.add(request_of(*pod), -1);
    allowed_.push_back(pod);
  }
}

}  // namespace fairway::volcano
