#include <algorithm>
#include <array>
#include <deque>

#include "scheduler/volcano/actions/session.h"
#include "scheduler/volcano/plugins/quotas.h"

namespace fairway::volcano {

void Session::allocate() {
  const bool admits_all = !state_.conf.runs(Action::kEnqueue);
  std::deque<PodLine> pods;
  Lines<PodLine*> lines{state_};
  for (Job* job : state_.jobs) {
    if (admits_all && job->phase == Phase::kPending) {
      job->phase = Phase::kInqueue;
      decisions_.phases_changed = true;
    }
    if (job->count(PodStatus::kPending) == job->pending_best_effort || !is_schedulable(state_, *job)) continue;
    lines.add(job->queue, &pods.emplace_back(state_, *job, PodLine::Kind::kWithRequests));
    // Unless it gets a turn.
    job->hold = {.kind = Hold::Kind::kOverused, .queue = job->queue};
  }
  while (!lines.queues.empty()) {
    const QueueId queue = lines.queues.pop();
    auto& jobs = lines.jobs[queue];
    if (jobs.empty() || is_overused(state_, queue)) continue;
    PodLine* line = jobs.pop();
    if (allocate_gang(*line) && !line->empty()) jobs.push(line);
    lines.queues.push(queue);
  }
}

bool Session::allocate_gang(PodLine& line) {
  Job& job = line.job();
  if (state_.nodes.live().empty()) {
    job.hold.kind = Hold::Kind::kNoNode;
    return false;
  }
  const auto note = [&](const Hold& hold, const Stage& stage) {
    if (job.hold.kind != Hold::Kind::kOverused) return;
    job.hold = hold;
    job.hold.stage = stage.index;
  };
  while (!line.empty()) {
    Pod& pod = line.pop();
    const Stage& stage = *pod.stage;
    // Neither can change for the better in this action, so the rest of the stage is not tried.
    const std::optional<Hold> limit = limit_on(state_, job.queue, request_of(pod));
    if (limit || stage.failed_in == serial_) {
      if (limit) note(*limit, stage);
      line.drop(stage);
      continue;
    }
    pod.checked_in = serial_;
    const NodeId node = choose_node(pod);
    if (node == kNoId) {
      note({Hold::Kind::kNoNode}, stage);
      note_misfit(pod);
      if (can_do_without_misfits(job)) continue;
      break;
    }
    // How many alike pods fit does not depend on where each of them goes.
    if (job.stages.size() > 1) state_.search.start_mattered = true;
    place(pod, node, request_of(pod).fits_in(state_.nodes[node].idle) ? PodStatus::kAllocated : PodStatus::kPipelined);
    if (is_ready(state_, job)) break;
  }
  if (line.empty() && job.hold.kind == Hold::Kind::kOverused) job.hold.kind = Hold::Kind::kNextSession;
  if (!is_ready(state_, job) && !is_pipelined(state_, job)) {
    discard();
    return false;
  }
  if (!statement_.empty()) state_.search.start_mattered = true;
  if (!is_ready(state_, job)) {
    leave_open();
    return false;
  }
  commit();
  return true;
}

NodeId Session::choose_node(const Pod& pod) {
  const Nodes& nodes = state_.nodes;
  const IndexSet& fitting = nodes.fitting(*pod.stage->shape);
  if (pod.nominated != kNoId && nodes.is_live(pod.nominated) &&
      request_of(pod).fits_in(nodes[pod.nominated].future_idle) &&
      !state_.search.find_among(std::array{pod.nominated}, fitting).empty()) {
    return pod.nominated;
  }
  std::span<NodeId> found = state_.search.find(fitting);
  // Room that is free goes before room that will be. The two differ only once pods are evicted.
  if (!decisions_.evicted.empty()) {
    const auto is_busy = [&](NodeId node) { return !request_of(pod).fits_in(nodes[node].idle); };
    if (!std::ranges::all_of(found, is_busy))
      found = {found.begin(), std::remove_if(found.begin(), found.end(), is_busy)};
  }
  return best_of(found, pod);
}

NodeId Session::best_of(std::span<const NodeId> nodes, const Pod& pod) const {
  NodeId best = kNoId;
  double best_score = 0;
  for (const NodeId node : nodes) {
    const double score = state_.nodes.score(*pod.stage->shape, node);
    if (best != kNoId && score <= best_score) continue;
    best = node;
    best_score = score;
  }
  return best;
}

void Session::note_misfit(const Pod& pod) {
  pod.stage->failed_in = serial_;
  const Nodes& nodes = state_.nodes;
  const IndexSet& eligible = nodes.eligible(*pod.stage->shape);
  const bool evicts = state_.conf.runs(Action::kPreempt) || state_.conf.runs(Action::kReclaim);
  if (!evicts || eligible.size() == nodes.live().size()) return;
  std::vector<NodeId> left = nodes.live();
  std::erase_if(left, [&](NodeId node) {
    return !eligible.contains(node) &&
           (pod.stage->shape->is_best_effort || request_of(pod).fits_in(nodes[node].future_idle));
  });
  if (left.size() < nodes.live().size()) nodes_left_[&pod] = std::move(left);
}

bool Session::can_do_without_misfits(const Job& job) const {
  if (job.min_member >= job.pods()) return false;
  int possible = job.ready();
  for (const Stage& stage : job.stages) {
    if (stage.failed_in != serial_) possible += static_cast<int>(stage.pending.size());
  }
  return possible >= job.min_member;
}

}  // namespace fairway::volcano
