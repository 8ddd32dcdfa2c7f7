#include "scheduler/capacity/explanation/limits.h"

#include <algorithm>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/limits/master_limits.h"
#include "scheduler/capacity/limits/parallel_apps.h"
#include "scheduler/capacity/limits/user_limits.h"

namespace fairway::capacity {
namespace {

PartitionId asked_partition(Lane lane) { return lane.mode == Mode::kOwnLabel ? lane.partition : kDefaultPartition; }

bool is_served(const State& state, const AppState& app, PartitionId partition) {
  return app.queue->leaf->order != AppOrder::kFifoWithPartitions || is_served_in(state, app, partition);
}

/// A maximum that is the whole partition limits nothing, and one that only reservations fill is not what binds.
std::optional<Finding> binding_maximum(const State& state, const Queue& leaf, const Amounts& size, Lane lane) {
  if (lane.mode == Mode::kBorrowedLabel) return {};
  const Amounts total = state.total(lane.partition);
  for (const Queue* queue = &leaf; queue != nullptr; queue = queue->parent) {
    queue = first_overflowing(state, *queue, lane.partition, lane.mode, size);
    if (queue == nullptr) break;
    const QueueAccount& account = queue->accounts[lane.partition];
    const Amounts held = account.used - account.reserved;
    if (state.calculator.fits(each_min(held + size, total), account.maximum)) continue;
    // A queue that sets no maximum has its parent's.
    if (queue->parent != nullptr && queue->parent->accounts[lane.partition].maximum == account.maximum) continue;
    return Finding{Obstacle::kQueueMaximum, lane.partition, queue, nullptr, held, account.maximum};
  }
  return {};
}

/// A walk judges headroom against one of two limits, chosen by shares. The commit checks both, type by type.
bool is_refused_at_commit(const State& state, const AskState& ask, Lane lane, const Amounts& headroom) {
  return ask.count > std::ssize(ask.reservations) && state.calculator.fits(ask.size, headroom) &&
         first_overflowing(state, *ask.app->queue, lane.partition, lane.mode, ask.size) != nullptr;
}

/// The ask, if any, that a walk cannot place and does not go past.
const AskState* first_blocking_ask(const State& state, const AppState& app, Lane lane, const Amounts& headroom) {
  for (const AskState* ask : app.open_asks) {
    if (lane.mode == Mode::kBorrowedLabel && ask->stage == kMasterStage && !state.masters_may_borrow_labels) break;
    if (!state.config.reservations_continue_looking && ask->count <= std::ssize(ask->reservations)) continue;
    if (!fits_headroom(state, *ask, lane.partition, headroom)) return ask;
    if (!ask->relax || ask->partition != asked_partition(lane)) continue;
    return is_refused_at_commit(state, *ask, lane, headroom) ? ask : nullptr;
  }
  return nullptr;
}

/// An ask may go over a limit by as much as one reservation that it gives up in return.
bool can_make_up_for(const State& state, const AskState& ask, const Amounts& excess) {
  return !state.calculator.any_above_zero(excess) ||
         (!ask.reservations.empty() && state.config.reservations_continue_looking &&
          state.calculator.fits(excess, ask.size));
}

}  // namespace

Finding admission_finding(const State& state, const AppState& app) {
  const PartitionId partition = app.master_partition;
  const Queue& queue = *app.queue;
  if (app.standing == AppState::Standing::kHeld) {
    if (const Queue* full = first_queue_at_parallel_limit(state, app))
      return {Obstacle::kQueueParallelApps, partition, full};
    return {Obstacle::kUserParallelApps};
  }
  const auto finding = [&](Obstacle obstacle, const Amounts& held, const Amounts& limit) {
    return Finding{obstacle, partition, &queue, nullptr, held, limit};
  };
  const Amounts& masters = queue.leaf->accounts[partition].masters;
  const Amounts limit = master_limit(state, queue, partition);
  if (state.ledger.total().memory_mib() <= 0) return {Obstacle::kNoNodes};
  if (!state.calculator.fits(masters + app.master_size, limit)) return finding(Obstacle::kMasterLimit, masters, limit);
  const Amounts of_user = app.user->is_present ? app.user->accounts[partition].masters : Amounts{};
  const Amounts user_limit = user_master_limit(state, queue, partition, *app.user);
  if (!state.calculator.fits(of_user + app.master_size, user_limit)) {
    return finding(Obstacle::kUserMasterLimit, of_user, user_limit);
  }
  return finding(Obstacle::kAdmissionNotRevisited, masters, limit);
}

std::optional<Finding> LimitSurvey::own_limit(const AskState& ask, Lane lane) {
  const AppState& app = *ask.app;
  for (const Queue* queue = app.queue; queue != nullptr && lane.mode == Mode::kOwnLabel; queue = queue->parent) {
    if (!queue->accounts[lane.partition].accessible) return Finding{Obstacle::kLabelNotServed, lane.partition, queue};
  }
  if (!is_served(state_, app, lane.partition)) return Finding{Obstacle::kLabelNotServed, lane.partition, app.queue};
  if (auto finding = binding_maximum(state_, *app.queue, ask.size, lane)) return finding;
  if (!app.user->is_known(app.queue->leaf->users_version))
    return Finding{Obstacle::kUserForgotten, lane.partition, app.queue};

  const Amounts limit = limit_of_user(app, lane);
  const UserVerdict verdict = check_user_limit(state_, app, lane.partition, limit);
  if (verdict.allowed && can_make_up_for(state_, ask, verdict.excess)) return {};
  return Finding{
      Obstacle::kUserLimit, lane.partition, app.queue, nullptr, app.user->accounts[lane.partition].used, limit};
}

std::optional<Finding> LimitSurvey::claim_of_others(const AskState& ask, Lane lane) {
  const AppState& app = *ask.app;
  if (!state_.config.reservations_continue_looking && ask.count <= std::ssize(ask.reservations)) {
    return Finding{Obstacle::kBoundToReservation, lane.partition};
  }
  const Descent& walk = descent(lane);
  const AskState* rival = walk.withheld_for;
  if (const auto entry = walk.leaves.find(app.queue->id); entry != walk.leaves.end()) {
    const Reach& reach = entry->second;
    const auto first = app.queue->leaf->admitted.begin();
    const auto last = first + static_cast<std::ptrdiff_t>(reach.apps);
    const bool fits = can_make_up_for(state_, ask, ask.size - reach.headroom) &&
                      !is_refused_at_commit(state_, ask, lane, reach.headroom);
    if (fits && (last == app.queue->leaf->admitted.end() || std::find(first, last, &app) != last)) return {};
    rival = fits ? reach.stopped_by : reach.withheld_for;
    if (fits && rival != nullptr) {
      if (auto finding = binding_maximum(state_, *app.queue, rival->size, lane)) {
        finding->obstacle = Obstacle::kMaximumStopsAppAhead;
        finding->rival = rival;
        return finding;
      }
    }
  }
  if (rival != nullptr) return Finding{Obstacle::kKeptForLargerAsk, lane.partition, nullptr, rival};
  const Amounts& reserved = state_.root().accounts[lane.partition].reserved;
  return Finding{.obstacle = reserved.is_zero() ? Obstacle::kFull : Obstacle::kReservationsCountAsUse,
                 .partition = lane.partition,
                 .held = reserved};
}

const LimitSurvey::Descent& LimitSurvey::descent(Lane lane) {
  const auto [entry, is_new] = descents_.try_emplace(lane);
  if (is_new) descend(state_.root(), state_.total(asked_partition(lane)), lane, entry->second);
  return entry->second;
}

// A walk as it would go if every ask that can be placed had been.
Amounts LimitSurvey::descend(const Queue& queue, const Amounts& allowed, Lane lane, Descent& descent) {
  if (descent.is_jammed || queue.accounts[asked_partition(lane)].pending <= 0) return {};
  if (lane.mode == Mode::kOwnLabel && !queue.accounts[lane.partition].accessible) return {};
  if (queue.leaf) {
    Reach& reach = descent.leaves[queue.id] = reach_in(queue, allowed, lane);
    reach.withheld_for = descent.withheld_for;
    descent.is_jammed = reach.jams_walk;
    if (reach.stopped_by == nullptr || state_.compare(reach.headroom, Amounts{}) <= 0) return {};
    descent.withheld_for = reach.stopped_by;
    return reach.headroom;
  }
  const Standing standing = standing_of(state_, queue, lane.partition, lane.mode, allowed);
  if (!standing.is_under && !is_under_without(state_, standing, reserved_below(queue))) return {};
  const Amounts room = room_for_children(state_, queue, lane.partition, allowed);
  Amounts withheld;
  for (const Turn& turn : queue.accounts[lane.partition].turns) {
    withheld += descend(*turn.queue, allowance_of(state_, *turn.queue, lane.partition, room - withheld), lane, descent);
  }
  return withheld;
}

LimitSurvey::Reach LimitSurvey::reach_in(const Queue& queue, const Amounts& allowed, Lane lane) {
  const Standing standing = standing_of(state_, queue, lane.partition, lane.mode, allowed);
  Reach reach{standing.headroom()};
  for (const AppState* app : queue.leaf->admitted) {
    if (is_served(state_, *app, lane.partition)) {
      if (!standing.is_under && !is_under_without(state_, standing, app->accounts[kDefaultPartition].reserved)) break;
      const bool is_asking = app->user->is_present && app->asks_in(asked_partition(lane));
      const AskState* ask = is_asking ? first_blocking_ask(state_, *app, lane, reach.headroom) : nullptr;
      if (ask != nullptr && check_user_limit(state_, *app, lane.partition, limit_of_user(*app, lane)).allowed) {
        reach.stopped_by = ask;
        reach.jams_walk = fits_headroom(state_, *ask, lane.partition, reach.headroom);
        break;
      }
    }
    ++reach.apps;
  }
  return reach;
}

Amounts LimitSurvey::limit_of_user(const AppState& app, Lane lane) {
  const Leaf& leaf = *app.queue->leaf;
  const UserLimitCache& cache = leaf.accounts[lane.partition].active_limit[static_cast<std::size_t>(lane.mode)];
  if (cache.version == leaf.users_version && cache.is_computed) return weigh_limit(state_, cache.limit.own, *app.user);
  const auto [entry, is_new] = user_limits_.try_emplace({app.queue->id, lane});
  if (is_new) entry->second = compute_user_limit(state_, *app.queue, lane.partition, lane.mode);
  return weigh_limit(state_, entry->second, *app.user);
}

}  // namespace fairway::capacity
