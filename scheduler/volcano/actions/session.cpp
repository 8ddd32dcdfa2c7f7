#include "scheduler/volcano/actions/session.h"

#include <utility>

#include "scheduler/volcano/plugins/quotas.h"

namespace fairway::volcano {
namespace {

/// The node that the pod's present status would nominate.
NodeId nominee_of(const Pod& pod) {
  if (pod.status == PodStatus::kPipelined && pod.has_evicted) return pod.node;
  return kNoId;
}

std::uint64_t hash_nomination(const Pod& pod) {
  std::uint64_t bits = 0;
  for (const std::uint64_t part :
       {job_of(pod).serial, static_cast<std::uint64_t>(pod.stage->index), std::uint64_t{pod.index},
        std::uint64_t{static_cast<std::uint32_t>(pod.nominated)}}) {
    bits = (bits + part + 1) * 0x9e3779b97f4a7c15;
    bits ^= bits >> 29U;
  }
  return bits;
}

/// Pods that this session has bound do not count yet.
Phase closing_phase(const Conf& conf, const Job& job) {
  const int running = job.count(PodStatus::kRunning);
  if (running > 0 && !job.has_its_gang() && conf.loads(Plugin::kGang)) return Phase::kUnknown;
  if (running + job.count(PodStatus::kSucceeded) >= job.min_member) {
    return running == 0 ? Phase::kCompleted : Phase::kRunning;
  }
  return job.phase == Phase::kInqueue ? Phase::kInqueue : Phase::kPending;
}

}  // namespace

Decisions Session::run(State& state, std::int64_t number, std::int64_t serial) {
  // In the order of `Action`.
  constexpr void (Session::*kActions[])() = {&Session::enqueue, &Session::allocate, &Session::backfill,
                                             &Session::preempt, &Session::reclaim};
  Session session{state, number, serial};
  state.search.start_mattered = false;
  for (Job* job : state.jobs) job->hold.kind = Hold::Kind::kNextSession;
  open_quotas(state);
  const std::uint64_t version = state.version;
  for (const Action action : state.conf.actions) (session.*kActions[static_cast<std::size_t>(action)])();
  session.close();
  if (session.decisions_.bound.empty() && session.decisions_.evicted.empty()) state.version = version;
  return std::move(session.decisions_);
}

void Session::close() {
  for (Job* job : state_.jobs) {
    const Phase phase = closing_phase(state_.conf, *job);
    if (std::exchange(job->phase, phase) != phase) decisions_.phases_changed = true;
    if (!std::exchange(job->last_hold, job->hold).is_like(job->hold)) decisions_.holds_changed = true;
  }
  for (Pod* pod : touched_) {
    // Even a try that was called off leaves its nomination, and nothing takes a nomination back.
    const NodeId nominee = pod->called_off.value_or(nominee_of(*pod));
    pod->called_off.reset();
    pod->is_touched = false;
    if (nominee != kNoId && pod->status != PodStatus::kBinding) {
      decisions_.nominations ^= hash_nomination(*pod);
      pod->nominated = nominee;
      decisions_.nominations ^= hash_nomination(*pod);
    }
    if (pod->status == PodStatus::kAllocated || pod->status == PodStatus::kPipelined) {
      state_.set_status(*pod, PodStatus::kPending);
    }
  }
}

void Session::record(Pod& pod) {
  if (statement_.empty()) version_before_statement_ = state_.version;
  statement_.push_back(&pod);
}

void Session::place(Pod& pod, NodeId node, PodStatus status, bool has_evicted) {
  record(pod);
  if (!std::exchange(pod.is_touched, true)) touched_.push_back(&pod);
  pod.node = node;
  pod.has_evicted = has_evicted;
  state_.set_status(pod, status);
}

void Session::evict(Pod& pod) {
  record(pod);
  state_.set_status(pod, PodStatus::kReleasing);
}

void Session::bind(Pod& pod) {
  state_.set_status(pod, PodStatus::kBinding);
  decisions_.bound.push_back(&pod);
}

void Session::commit() {
  for (Pod* pod : statement_) {
    pod->called_off.reset();
    if (pod->status == PodStatus::kAllocated) bind(*pod);
    if (pod->status == PodStatus::kReleasing) decisions_.evicted.push_back(pod);
  }
  statement_.clear();
}

void Session::discard() {
  if (statement_.empty()) return;
  for (Pod* pod : statement_) {
    const bool is_victim = pod->status == PodStatus::kReleasing;
    if (!is_victim) pod->called_off = nominee_of(*pod);
    state_.set_status(*pod, is_victim ? PodStatus::kRunning : PodStatus::kPending);
  }
  statement_.clear();
  state_.version = version_before_statement_;
}

}  // namespace fairway::volcano
