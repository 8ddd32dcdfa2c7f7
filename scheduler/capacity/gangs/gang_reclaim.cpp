// Preemption for whole gangs. It has timers of its own, which both engines reach at the same times.

#include <algorithm>

#include "scheduler/capacity/gangs/gangs.h"
#include "scheduler/capacity/monitors/queue_monitors.h"
#include "scheduler/capacity/preemption/preemption_monitor.h"
#include "scheduler/capacity/state/accounts.h"

namespace fairway::capacity {

void Gangs::read_timing() {
  timing_.reset();
  if (std::ranges::count(monitor_names(state_), kPreemptionMonitorName) == 0) return;
  try {
    timing_ = read_preemption_timing(*state_.tree.context().properties);
  } catch (const InputError&) {
    return;  // The monitor stops too, and says why.
  }
  next_claim_ = state_.ledger.now();
}

Millis Gangs::next_reclaim_time() const {
  if (!timing_ || waiting_.empty()) return kForever;
  const bool has_news = has_news_for_retry_ || starts_and_ends_at_last_try_ != state_.starts_and_ends;
  return has_news ? std::min(next_claim_, next_retry_) : next_claim_;
}

/// After a success the timers stand, so that the next gang has its turn in the same millisecond.
bool Gangs::reclaim_for_one() {
  const PreemptionTiming timing = timing_.value_or(PreemptionTiming{});
  const Millis now = state_.ledger.now();
  nodes_.catch_up();
  reclaimer_.look_again();
  Millis next_claim = kForever;
  Millis next_retry = kForever;
  for (const QueueId leaf : leaves_by_need()) {
    for (auto& [app, gang] : waiting_[leaf]) {
      if (gang.since + timing.wait > now) {
        next_claim = std::min(next_claim, gang.since + timing.wait);
        continue;
      }
      next_retry = now + timing.interval;
      if (app->standing != AppState::Standing::kAdmitted) continue;
      if (const std::optional<Reclaim> reclaim = plan_reclaim(*app, gang)) {
        carry_out(*app, *reclaim);
        return true;
      }
    }
  }
  next_claim_ = next_claim;
  next_retry_ = next_retry;
  starts_and_ends_at_last_try_ = state_.starts_and_ends;
  has_news_for_retry_ = false;
  return false;
}

std::optional<Reclaim> Gangs::plan_reclaim(AppState& app, Waiting& gang) {
  std::vector<CapacityLimit> limits;
  std::vector<Occupant> killed;
  std::optional<Reclaim> reclaim = reclaimer_.plan(app.id, shapes_of(gang), [&] {
    for (const NodeState& node : state_.nodes) {
      for (const KilledContainer& gone : node.killed) killed.push_back(nodes_.occupant_of(gone.container));
    }
    for (const Occupant& occupant : killed) nodes_.placer().release(occupant.shape, occupant.spot);
    limits = limits_of_gang(state_, app, gang.asks);
    std::vector<GangLimit> shared;
    shared.reserve(limits.size());
    for (const CapacityLimit& limit : limits) {
      // The root's maximum is the nodes themselves, and counts reservations that the gang may override.
      if (limit.queue->parent != nullptr) shared.push_back(limit.for_gang(state_, app));
    }
    return shared;
  });
  for (const Occupant& occupant : killed) nodes_.placer().take(occupant.shape, occupant.spot);
  return reclaim;
}

/// The gang starts before the nodes have reported the ends, as under lazy preemption, so nothing can take its room.
void Gangs::carry_out(AppState& app, const Reclaim& reclaim) {
  for (const ContainerId id : reclaim.preempted) end_container(state_, id, ContainerOutcome::kPreempted);
  for (const GangMember& member : reclaim.members) {
    if (state_.nodes[member.spot.node].is_reserved()) cancel_reservation(state_, member.spot.node);
  }
  start_members(app, reclaim.members);
  plan_is_stale_ = true;
}

}  // namespace fairway::capacity
