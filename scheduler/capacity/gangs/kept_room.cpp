#include "scheduler/capacity/gangs/kept_room.h"

#include <algorithm>
#include <utility>

#include "scheduler/cluster/expected_end.h"

namespace fairway::capacity {
namespace {

Millis freed_at(const State& state, NodeId node, Millis due) {
  return due >= kForever ? kForever : state.clock.first_beat(node, {due, 0}).time;
}

/// The containers that are bound to end, soonest first; those with no known end come last, oldest first.
std::vector<ContainerId> leaving_order(const State& state) {
  const Ledger& ledger = state.ledger;
  std::vector<ContainerId> leaving;
  for (const Node& node : ledger.nodes()) {
    for (const ContainerId id : node.containers) {
      const Container& container = ledger.container(id);
      const bool stays = is_endless(*ledger.app(container.app).ask(container.stage).request) ||
                         state.gangs->is_waiting(*state.apps[container.app]);
      if (container.due < kForever || !stays) leaving.push_back(id);
    }
  }
  std::ranges::sort(leaving, {}, [&](ContainerId id) {
    const Container& container = ledger.container(id);
    return std::pair{freed_at(state, container.node, container.due), container.serial};
  });
  return leaving;
}

bool counts_against(const State& state, const GangLimit& limit, const Container& container) {
  return limit.covers(*state.apps[container.app], state.partition_of(container.node));
}

/// One more than there are, if all of them are not enough.
std::size_t least_leavers(const State& state, const GangLimit& limit, std::span<const ContainerId> leaving,
                          const std::set<NodeId>& reserved_nodes) {
  Resources others = limit.used();
  for (const NodeId node : reserved_nodes) {
    const Reservation& reservation = state.nodes[node].reservation;
    if (limit.covers(*reservation.ask->app, state.partition_of(node))) others -= reservation.size;
  }
  std::size_t gone = 0;
  for (; !limit.admits_gang_beside(state, others); ++gone) {
    if (gone == leaving.size()) return gone + 1;
    const Container& container = state.ledger.container(leaving[gone]);
    if (counts_against(state, limit, container)) others -= *container.size;
  }
  return gone;
}

}  // namespace

std::optional<KeptRoom> KeptRoom::plan(const State& state, GangRoom& room, AppState& app,
                                       std::span<const GangAsk> asks) {
  const Ledger& ledger = state.ledger;
  const std::vector<ContainerId> leaving = leaving_order(state);
  const std::vector<GangLimit> limits = limits_of_gang(state, app, asks);
  std::size_t least = 0;
  for (const GangLimit& limit : limits) {
    least = std::max(least, least_leavers(state, limit, leaving, room.reserved_nodes()));
  }
  std::vector<Occupant> occupants;
  for (const NodeState& node : state.nodes) {
    for (const Remnant& remnant : node.remnants) occupants.push_back(room.occupant_of(remnant.container));
  }
  const std::size_t remnants = occupants.size();
  for (const ContainerId id : leaving) occupants.push_back(room.occupant_of(ledger.container(id)));
  const std::optional<GangPlan> found = plan_gang(room.placer(), room.parts_of(asks), occupants, remnants + least);
  if (!found) return std::nullopt;

  KeptRoom kept{state, app};
  kept.start_ = ledger.now();
  for (const GangMember& member : found->members) kept.needs_[member.spot.node] += app.ask(member.stage).size;
  // The root's maximum is the nodes themselves.
  for (const GangLimit& limit : limits) {
    if (limit.queue->parent != nullptr) kept.limits_.push_back({limit});
  }
  for (const ContainerId id : std::span{leaving}.first(found->leavers - remnants)) {
    const Container& container = ledger.container(id);
    kept.start_ = std::max(kept.start_, freed_at(state, container.node, container.due));
    if (container.due >= kForever) kept.awaited_.insert(container.app);
    for (WatchedLimit& watched : kept.limits_) {
      if (counts_against(state, watched.limit, container)) watched.leavers.push_back({id, container.serial});
    }
  }
  return kept;
}

bool KeptRoom::yields_to(const AskState& ask, const Resources& growth) const {
  const Calculator& calculator = state_->calculator;
  const Queue& own = *app_->queue;
  const Queue& other = *ask.app->queue;
  const PartitionId partition = ask.partition;
  return calculator.fits(other.accounts[partition].used + growth, other.share(partition).guaranteed) &&
         calculator.compare_largest_share(state_->total(partition), own.accounts[partition].used,
                                          own.share(partition).guaranteed) >= 0;
}

bool KeptRoom::lets_backfill(const AskState& ask, NodeId node) const {
  if (start_ >= kForever) return awaits(ask.app->id);
  const Ledger& ledger = state_->ledger;
  const Millis due =
      ledger.now() + std::max<Millis>(1, ledger.app(ask.app->id).ask(ask.stage).request->expected_duration);
  return (node == kNoId ? due + state_->clock.interval_ms() : freed_at(*state_, node, due)) <= start_;
}

Resources KeptRoom::withheld_on(NodeId node) const {
  const auto need = needs_.find(node);
  if (need == needs_.end()) return {};
  Resources withheld = need->second;
  for (const Remnant& remnant : state_->nodes[node].remnants) withheld -= *remnant.container.size;
  for (const ContainerId id : state_->ledger.nodes()[node].containers) {
    const Container& container = state_->ledger.container(id);
    if (leaves_in_time(container)) withheld -= *container.size;
  }
  return each_max(withheld, {});
}

bool KeptRoom::limits_spare(const AppState& app, PartitionId partition, const Resources& growth) const {
  return std::ranges::all_of(limits_, [&](const WatchedLimit& watched) {
    const GangLimit& limit = watched.limit;
    return !limit.covers(app, partition) || limit.admits_gang_beside(*state_, limit.used() + growth) ||
           limit.admits_gang_beside(*state_, limit.used() + growth - leaving_under(watched));
  });
}

bool KeptRoom::leaves_in_time(const Container& container) const {
  return container.due >= kForever ? awaits(container.app) : freed_at(*state_, container.node, container.due) <= start_;
}

const Resources& KeptRoom::leaving_under(const WatchedLimit& watched) const {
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
