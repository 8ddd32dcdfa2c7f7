// The preempt action, which works within a queue, and the reclaim action, which works between queues.

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "scheduler/volcano/actions/session.h"
#include "scheduler/volcano/plugins/quotas.h"

namespace fairway::volcano {
namespace {

/// Lists every queue that has a job to schedule, and lines up the jobs that may evict.
void line_up_starving(const State& state, Lines<PodLine*>& lines, std::deque<PodLine>& starving) {
  for (Job* job : state.jobs) {
    if (!is_schedulable(state, *job)) continue;
    lines.add_queue(job->queue);
    if (is_starving(state, *job)) lines.add(job->queue, &starving.emplace_back(state, *job));
  }
}

}  // namespace

template <class IsEnough>
bool Session::evict_until(const Pod& taker, IsEnough is_enough) {
  const auto order = [&](const Pod* left, const Pod* right) {
    return is_evicted_before(state_, left, right, job_of(taker).queue);
  };
  Heap<Pod*, decltype(order)> victims{order};
  for (Pod* victim : chooser_.victims()) victims.push(victim);
  bool has_evicted = false;
  bool has_freed_room = false;
  while (!victims.empty() && !is_enough(has_evicted)) {
    Pod& victim = *victims.pop();
    evict(victim);
    has_evicted = true;
    has_freed_room = has_freed_room || !victim.stage->shape->is_best_effort;
  }
  return has_freed_room;
}

bool Session::has_hope(const Pod& pod, VictimScope scope) {
  Shape& shape = *pod.stage->shape;
  std::uint64_t& hopeless_in = pod.stage->hopeless_in[static_cast<std::size_t>(scope)];
  if (hopeless_in == state_.version) return false;
  const bool takes_free_room =
      scope == VictimScope::kOtherQueues || !limit_on(state_, job_of(pod).queue, shape.request);
  if (scope == VictimScope::kOwnJob && job_of(pod).count(PodStatus::kRunning) == 0) {
    return takes_free_room && state_.nodes.fitting(shape).size() > 0;
  }
  const IndexSet& eligible = state_.nodes.eligible(shape);
  for (std::size_t node = eligible.next(0); node != IndexSet::kEnd; node = eligible.next(node + 1)) {
    if (chooser_.can_clear(static_cast<NodeId>(node), pod, scope) && (takes_free_room || !chooser_.victims().empty())) {
      return true;
    }
  }
  hopeless_in = state_.version;
  return false;
}

std::span<NodeId> Session::search_for_victims(const Pod& pod, VictimScope scope) {
  const bool is_worth_it = has_hope(pod, scope);
  const IndexSet& eligible = state_.nodes.eligible(*pod.stage->shape);
  if (const auto left = nodes_left_.find(&pod); left != nodes_left_.end()) {
    const std::span<NodeId> found = state_.search.find_among(left->second, eligible);
    return found.first(is_worth_it ? found.size() : 0);
  }
  if (!is_worth_it) {
    state_.search.pass_over(eligible);
    return {};
  }
  state_.search.start_mattered = true;
  return state_.search.find(eligible);
}

void Session::preempt() {
  std::deque<PodLine> starving;
  Lines<PodLine*> lines{state_};
  line_up_starving(state_, lines, starving);
  if (starving.empty()) return;
  std::vector<QueueId> queues;
  for (QueueId queue = 0; queue < state_.queues.size(); ++queue) {
    if (lines.is_listed[queue]) queues.push_back(queue);
  }
  decisions_.turns = std::ssize(queues);
  std::rotate(queues.begin(), queues.begin() + number_ % decisions_.turns, queues.end());

  for (const QueueId queue : queues) {
    for (auto& jobs = lines.jobs[queue]; !jobs.empty();) {
      PodLine* line = jobs.pop();
      if (preempt_between_jobs(*line)) jobs.push(line);
    }
    // After each queue, the jobs of all queues try their own pods. That uses up pods of the lines that later queues
    // are left with, which is why the first queue has the best chance.
    for (PodLine& line : starving) {
      line = PodLine{state_, line.job()};
      for (bool has_room = true; has_room && !line.empty(); commit()) {
        has_room = preempt_for(line.pop(), VictimScope::kOwnJob);
      }
    }
  }
}

bool Session::preempt_between_jobs(PodLine& line) {
  bool last_has_room = false;
  while (is_starving(state_, line.job()) && !line.empty()) {
    last_has_room = preempt_for(line.pop(), VictimScope::kOtherJobs);
  }
  if (!is_pipelined(state_, line.job())) {
    discard();
    return false;
  }
  commit();
  return last_has_room;
}

/// A pod whose nominated node passes the predicates is taken to be waiting for its victims to go. The predicates fail
/// on a node with too many pods, and for a pod that no action has yet prepared them for in this session.
bool Session::may_preempt(const Pod& pod) const {
  if (pod.nominated == kNoId) return true;
  return state_.conf.has_predicates && state_.nodes.is_live(pod.nominated) &&
         (pod.checked_in != serial_ || state_.nodes[pod.nominated].future_idle.of[kPods] <= 0);
}

bool Session::preempt_for(Pod& pod, VictimScope scope) {
  if (!may_preempt(pod)) return false;
  pod.checked_in = serial_;
  const std::span<NodeId> found = search_for_victims(pod, scope);
  // The scores are those from before any eviction. A heap, since the first few nodes mostly settle it.
  std::vector<std::pair<double, std::ptrdiff_t>> ranks;
  ranks.reserve(found.size());
  for (const NodeId node : found) ranks.emplace_back(state_.nodes.score(*pod.stage->shape, node), -std::ssize(ranks));
  std::ranges::make_heap(ranks);
  for (; !ranks.empty(); ranks.pop_back()) {
    std::ranges::pop_heap(ranks);
    const NodeId node = found[static_cast<std::size_t>(-ranks.back().second)];
    if (!chooser_.can_clear(node, pod, scope)) continue;
    const auto has_room = [&](bool /*has_evicted*/) {
      return request_of(pod).fits_in(state_.nodes[node].future_idle) &&
             !limit_on(state_, job_of(pod).queue, request_of(pod));
    };
    // The victims stay evicted even if the queue's limit then keeps the pod out.
    const bool has_evicted = evict_until(pod, has_room);
    if (!has_room(has_evicted)) continue;
    place(pod, node, PodStatus::kPipelined, has_evicted);
    return true;
  }
  return false;
}

void Session::reclaim() {
  std::deque<PodLine> starving;
  Lines<PodLine*> lines{state_};
  line_up_starving(state_, lines, starving);
  while (!lines.queues.empty()) {
    const QueueId queue = lines.queues.pop();
    if (is_overused(state_, queue)) continue;
    for (auto& jobs = lines.jobs[queue]; !jobs.empty();) {
      PodLine& line = *jobs.pop();
      while (is_starving(state_, line.job()) && !line.empty()) {
        Pod& pod = line.pop();
        if (may_reclaim(state_, queue, request_of(pod))) {
          reclaim_for(pod);
        } else {
          line.drop(*pod.stage);
        }
      }
      if (is_pipelined(state_, line.job())) {
        commit();
      } else {
        discard();
      }
      // It has no use for another turn, but its return stirs the heap.
      if (!jobs.empty()) lines.queues.push(queue);
    }
  }
}

void Session::reclaim_for(Pod& pod) {
  pod.checked_in = serial_;
  for (const NodeId node : search_for_victims(pod, VictimScope::kOtherQueues)) {
    if (!chooser_.can_clear(node, pod, VictimScope::kOtherQueues)) continue;
    // The first victim goes even if there was room without it.
    evict_until(
        pod, [&](bool has_evicted) { return has_evicted && request_of(pod).fits_in(state_.nodes[node].future_idle); });
    place(pod, node, PodStatus::kPipelined, !chooser_.victims().empty());
    return;
  }
}

}  // namespace fairway::volcano
