#include "scheduler/capacity/explanation/explanation.h"

#include <algorithm>
#include <map>

#include "scheduler/capacity/allocation/locality.h"
#include "scheduler/capacity/explanation/finding.h"
#include "scheduler/capacity/explanation/limits.h"
#include "scheduler/capacity/explanation/room.h"
#include "scheduler/gang/deadlocks.h"

namespace fairway::capacity {
namespace {

/// How an ask stands with the nodes of one partition; better is greater.
enum class Fit { kNowhere, kOnUnnamedNodes, kOnStrictRack, kOnReservedNodes, kAfterDelay, kAtOnce };

/// An app's asks are served in order, so the first is the one that it waits for.
const AskState* first_ask(const AppState& app) {
  return app.standing == AppState::Standing::kAdmitted && !app.open_asks.empty() ? app.open_asks.front() : nullptr;
}

/// Finds the cause whose lifting would let an ask proceed: a limit only where there is room behind it.
class Examiner {
 public:
  explicit Examiner(const State& state) : state_{state}, rooms_{state}, limits_{state} {}

  Finding examine(const AppState& app) {
    if (app.standing == AppState::Standing::kHeld || app.standing == AppState::Standing::kWaiting) {
      return admission_finding(state_, app);
    }
    const AskState* ask = first_ask(app);
    return ask != nullptr ? examine(*ask) : Finding{};
  }

 private:
  Finding examine(const AskState& ask) {
    // Fulfilling a reservation checks no limit.
    for (const NodeId node : ask.reservations) {
      if (has_room(state_, node, ask)) return {Obstacle::kHeartbeat, state_.partition_of(node)};
    }
    const Lane own{ask.partition};
    const Fit fit = fit_in(ask, ask.partition);
    std::optional<Finding> obstacle;
    if (fit >= Fit::kAfterDelay) {
      obstacle = obstacle_in(ask, own);
      if (!obstacle) return {fit == Fit::kAtOnce ? Obstacle::kHeartbeat : Obstacle::kLocalityDelay, ask.partition};
    }
    for (PartitionId shared = 1; shared < state_.partition_count() && may_borrow(ask); ++shared) {
      const Fit there = state_.is_shared(shared) ? fit_in(ask, shared) : Fit::kNowhere;
      if (there < Fit::kAfterDelay) continue;
      const std::optional<Finding> other = obstacle_in(ask, {shared, Mode::kBorrowedLabel});
      if (!other) return {there == Fit::kAtOnce ? Obstacle::kHeartbeat : Obstacle::kLocalityDelay, shared};
      if (!obstacle) obstacle = other;
    }
    if (obstacle) return *obstacle;
    if (fit == Fit::kNowhere) return lack_of_room(ask);
    if (fit == Fit::kOnReservedNodes) {
      return limits_.own_limit(ask, own).value_or(Finding{Obstacle::kNodesReserved, ask.partition});
    }
    return {fit == Fit::kOnStrictRack ? Obstacle::kStrictRack : Obstacle::kNamedPlacesFull, ask.partition};
  }

  [[nodiscard]] bool may_borrow(const AskState& ask) const {
    return ask.partition == kDefaultPartition && (ask.stage != kMasterStage || state_.masters_may_borrow_labels);
  }

  std::optional<Finding> obstacle_in(const AskState& ask, Lane lane) {
    const std::optional<Finding> limit = limits_.own_limit(ask, lane);
    return limit ? limit : limits_.claim_of_others(ask, lane);
  }

  /// Judges by what the ask accepts before it has missed any heartbeat, and after it has missed them all.
  Fit fit_in(const AskState& ask, PartitionId partition) {
    const bool is_choosy = !ask.relax || !is_done_waiting(state_, ask, 1);
    const RoomSurvey::Room& room = rooms_.room_for(
        ask.size, partition, is_choosy ? RoomSurvey::Extent::kAllNodes : RoomSurvey::Extent::kToFirstOpenNode);
    const auto accepts_any = [&](const std::vector<NodeId>& nodes, std::int64_t missed) {
      return std::ranges::any_of(nodes,
                                 [&](NodeId node) { return accepted_locality(state_, ask, node, missed).has_value(); });
    };
    if (accepts_any(room.open, 1)) return Fit::kAtOnce;
    for (const NodeId node : room.killable) {
      if (state_.nodes[node].is_reserved() || !has_room(state_, node, ask)) continue;
      if (accepted_locality(state_, ask, node, 1)) return Fit::kAtOnce;
      if (ask.relax) return Fit::kAfterDelay;
    }
    if (ask.relax && !room.open.empty()) return Fit::kAfterDelay;
    if (accepts_any(room.reserved, 1)) return Fit::kOnReservedNodes;
    // A strict ask takes back each heartbeat that it misses, so its delay never ends.
    if (accepts_any(room.open, INT32_MAX)) return Fit::kOnStrictRack;
    return room.open.empty() ? Fit::kNowhere : Fit::kOnUnnamedNodes;
  }

  Finding lack_of_room(const AskState& ask) {
    const PartitionId partition = ask.partition;
    if (state_.ledger.live_nodes() == 0) return {Obstacle::kNoNodes};
    const Queue& queue = *ask.app->queue;
    const std::optional<PartitionId> elsewhere = other_partition_with_room(ask);
    // Idle room of which the queue owns a share is nearer to hand than what others must first give back.
    if (elsewhere && partition == kDefaultPartition && queue.accounts[*elsewhere].accessible &&
        !queue.share(*elsewhere).guaranteed.is_zero()) {
      return {Obstacle::kRoomUnderOtherLabel, *elsewhere};
    }
    if (!has_node_large_enough(state_, partition, ask.size)) {
      return elsewhere ? Finding{Obstacle::kRoomUnderOtherLabel, *elsewhere}
                       : Finding{Obstacle::kNodesTooSmall, partition};
    }
    if (is_deadlocked_in(partition)) return {Obstacle::kDeadlock, partition};
    if (state_.calculator.fits(ask.size, idle_in(state_, partition))) {
      // A limit that keeps the ask from reserving a node keeps it from the cure.
      const auto limit = ask.reservations.empty() ? limits_.own_limit(ask, {partition}) : std::nullopt;
      return limit.value_or(Finding{Obstacle::kScattered, partition});
    }
    if (std::optional<Finding> finding = borrowed(ask)) return *finding;
    return elsewhere ? Finding{Obstacle::kRoomUnderOtherLabel, *elsewhere} : Finding{Obstacle::kFull, partition};
  }

  std::optional<PartitionId> other_partition_with_room(const AskState& ask) {
    std::optional<PartitionId> best;
    for (PartitionId other = 0; other < state_.partition_count(); ++other) {
      if (other == ask.partition || fit_in(ask, other) < Fit::kAfterDelay) continue;
      if (!ask.app->queue->share(other).guaranteed.is_zero()) return other;
      if (!best) best = other;
    }
    return best;
  }

  /// The leaf is under its guarantee of a resource that has run out, and another leaf is over its own.
  std::optional<Finding> borrowed(const AskState& ask) {
    const Amounts idle = idle_in(state_, ask.partition);
    const Queue& queue = *ask.app->queue;
    const Amounts excess = excess_of(queue, ask.partition);
    const Amounts& most = largest_excess(ask.partition);
    for (std::size_t type = 0; type < (state_.calculator.is_dominant() ? kWidth : 1); ++type) {
      if (ask.size[type] <= idle[type] || excess[type] >= 0 || most[type] <= 0) continue;
      const Amounts guaranteed = queue.share(ask.partition).guaranteed;
      return Finding{Obstacle::kBorrowed, ask.partition, &queue, nullptr, guaranteed + excess, guaranteed};
    }
    return {};
  }

  const Amounts& largest_excess(PartitionId partition) {
    const auto [entry, is_new] = largest_excess_.try_emplace(partition);
    if (!is_new) return entry->second;
    for (const Queue& queue : state_.queues) {
      if (queue.leaf && queue.config->live) entry->second = each_max(entry->second, excess_of(queue, partition));
    }
    return entry->second;
  }

  bool is_deadlocked_in(PartitionId partition) {
    const auto [entry, is_new] = deadlocks_.try_emplace(partition);
    if (is_new) entry->second = is_deadlocked(state_.ledger, partition);
    return entry->second;
  }

  const State& state_;
  RoomSurvey rooms_;
  LimitSurvey limits_;
  std::map<PartitionId, Amounts> largest_excess_;
  std::map<PartitionId, bool> deadlocks_;
};

Reason reason_of(const Finding& finding) {
  return {cause_of(finding.obstacle), {}, finding.queue != nullptr ? finding.queue->id : kNoId};
}

}  // namespace

std::optional<Reason> explain(const State& state, AppId app) {
  if (state.ledger.app(app).unmet == 0) return {};
  return explain_all(state, {&app, 1}, Detail::kWithWords).front();
}

std::vector<Reason> explain_all(const State& state, std::span<const AppId> apps, Detail detail) {
  Examiner examiner{state};
  std::vector<Reason> reasons;
  reasons.reserve(apps.size());
  for (const AppId app : apps) {
    const AppState& record = *state.apps[app];
    const Finding finding = examiner.examine(record);
    reasons.push_back(reason_of(finding));
    if (detail == Detail::kWithWords) reasons.back().detail = describe(state, record, first_ask(record), finding);
  }
  return reasons;
}

}  // namespace fairway::capacity
