#include <vector>

#include "scheduler/volcano/actions/session.h"

namespace fairway::volcano {
namespace {

/// Visits the job's pods of one status, by stage and index.
template <class Visit>
void for_each_pod(Job& job, PodStatus status, Visit visit) {
  for (Stage& stage : job.stages) {
    for (auto pod = stage.pods.begin(); pod != stage.pods.end() && job.count(status) > 0; ++pod) {
      if (pod->status == status) visit(*pod);
    }
  }
}

}  // namespace

/// Places the pods that ask for nothing, whatever their queue holds.
void Session::backfill() {
  Lines<Job*> lines{state_};
  for (Job* job : state_.jobs) {
    if (job->pending_best_effort + job->count(PodStatus::kPipelined) == 0 || !is_schedulable(state_, *job)) continue;
    for_each_pod(*job, PodStatus::kPipelined, [&](Pod& pod) {
      if (pod.stage->shape->is_best_effort) state_.set_status(pod, PodStatus::kPending);
    });
    if (job->pending_best_effort > 0) lines.add(job->queue, job);
  }
  std::vector<Pod*> pods;
  while (!lines.queues.empty()) {
    for (auto& jobs = lines.jobs[lines.queues.pop()]; !jobs.empty();) {
      for (PodLine line{state_, *jobs.pop(), PodLine::Kind::kBestEffort}; !line.empty();) pods.push_back(&line.pop());
    }
  }
  for (Pod* pod : pods) {
    Job& job = job_of(*pod);
    pod->checked_in = serial_;
    const NodeId node = best_of(state_.search.find(state_.nodes.fitting(*pod->stage->shape)), *pod);
    if (node == kNoId) {
      note_misfit(*pod);
      if (job.hold.kind == Hold::Kind::kNextSession) job.hold = {Hold::Kind::kNoNode, pod->stage->index};
      continue;
    }
    state_.search.start_mattered = true;
    place(*pod, node, PodStatus::kAllocated);
    leave_open();
    if (!is_ready(state_, job)) continue;
    if (job.count(PodStatus::kAllocated) == 1) {
      bind(*pod);
    } else {
      for_each_pod(job, PodStatus::kAllocated, [&](Pod& member) { bind(member); });
    }
  }
}

}  // namespace fairway::volcano
