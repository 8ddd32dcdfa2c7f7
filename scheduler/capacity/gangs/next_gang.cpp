#include "scheduler/capacity/gangs/next_gang.h"

#include <algorithm>
#include <utility>

namespace fairway::capacity {

std::optional<NextGang> NextGang::plan(const State& state, NodeCopy& nodes, AppState& app,
                                       std::span<const GangAsk> asks) {
  const std::vector<CapacityLimit> limits = limits_of_gang(state, app, asks);
  std::vector<GangLimit> unreserved;
  for (const CapacityLimit& limit : limits) {
    Resources& used = unreserved.emplace_back(limit.for_gang(state, app)).used;
    for (const NodeId node : nodes.reserved_nodes()) {
      const Reservation& reservation = state.nodes[node].reservation;
      if (limit.covers(*reservation.ask->app, state.partition_of(node))) used -= reservation.size;
    }
  }
  KeptRoom::Setup setup{unreserved, [&](AppId other) { return state.gangs->is_waiting(*state.apps[other]); }};
  for (const NodeState& node : state.nodes) {
    for (const KilledContainer& each : node.killed) setup.ended.push_back(nodes.occupant_of(each.container));
  }
  std::optional<KeptRoom> room = KeptRoom::plan(nodes, app.id, nodes.gang_of(asks), std::move(setup));
  if (!room) return std::nullopt;

  NextGang next{state, nodes, app, std::move(*room)};
  // The root's maximum is the nodes themselves.
  for (const CapacityLimit& limit : limits) {
    if (limit.queue->parent != nullptr) next.limits_.push_back({limit});
  }
  for (const ContainerId id : next.room_.leavers()) {
    const Container& container = state.ledger.container(id);
    if (container.due >= kForever) next.awaited_.insert(container.app);
    for (WatchedLimit& watched : next.limits_) {
      if (!watched.limit.covers(*state.apps[container.app], state.partition_of(container.node))) continue;
      watched.leavers.push_back({id, container.serial});
    }
  }
  return next;
}

bool NextGang::yields_to(const AskState& ask, const Amounts& growth) const {
  const AmountCalculator& calculator = state_->calculator;
  const Queue& own = *app_->queue;
  const Queue& other = *ask.app->queue;
  const PartitionId partition = ask.partition;
  return calculator.fits(other.accounts[partition].used + growth, other.share(partition).guaranteed) &&
         calculator.compare_largest_share(state_->total(partition), own.accounts[partition].used,
                                          own.share(partition).guaranteed) >= 0;
}

bool NextGang::lets_backfill(const AskState& ask, NodeId node) const {
  if (room_.start() >= kForever) return awaits(ask.app->id);
  const Millis due = room_.due_if_started(ask.app->id, ask.stage);
  return (node == kNoId ? due + state_->clock.interval_ms() : nodes_->freed_at(node, due)) <= room_.start();
}

Millis NextGang::lets_backfill_until(const AskState& ask) const {
  const Millis slack = room_.start() - room_.due_if_started(ask.app->id, ask.stage);
  if (room_.start() >= kForever || slack < 0) return kForever;
  return state_->ledger.now() + std::max<Millis>(slack - state_->clock.interval_ms(), 0);
}

Amounts NextGang::withheld_on(NodeId node) const {
  Amounts withheld = room_.withheld_on(node);
  for (const KilledContainer& each : state_->nodes[node].killed) withheld -= *each.container.size;
  for (const ContainerId id : state_->ledger.nodes()[node].containers) {
    const Container& container = state_->ledger.container(id);
    if (container.due >= kForever && awaits(container.app)) withheld -= *container.size;
  }
  return each_max(withheld, {});
}

bool NextGang::limits_spare(const AppState& app, PartitionId partition, const Amounts& growth) const {
  return std::ranges::all_of(limits_, [&](const WatchedLimit& watched) {
    const CapacityLimit& limit = watched.limit;
    return !limit.covers(app, partition) || limit.admits_gang_beside(*state_, limit.used() + growth) ||
           limit.admits_gang_beside(*state_, limit.used() + growth - leaving_under(watched));
  });
}

const Amounts& NextGang::leaving_under(const WatchedLimit& watched) const {
  if (std::exchange(watched.counted_at, state_->starts_and_ends) != state_->starts_and_ends) {
    watched.leaving = {};
    for (const auto& [id, serial] : watched.leavers) {
      const Container& container = state_->ledger.container(id);
      if (container.serial == serial && container.outcome == ContainerOutcome::kRunning) {
        watched.leaving += *container.size;
      }
    }
  }
  return watched.leaving;
}

}  // namespace fairway::capacity
