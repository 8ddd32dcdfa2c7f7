#include "scheduler/capacity/preemption/selectors/victims.h"

#include <algorithm>
#include <utility>

namespace fairway::capacity::preemption {
namespace {

Victim victim_of(const Container& container, const ContainerState& extra, std::int64_t app_sequence, QueueId queue) {
  return {.id = {app_sequence, extra.attempt, extra.number},
          .size = *container.size,
          .since = container.start,
          .node = container.node,
          .queue = queue,
          .kind = Victim::Kind::kKilled,
          .is_master = container.stage == kMasterStage,
          .is_killable = extra.is_killable,
          .borrows_label = extra.borrows_label};
}

}  // namespace

HadoopId hadoop_id(const State& state, ContainerId id) {
  const ContainerState& extra = state.containers[id];
  return {state.apps[state.ledger.container(id).app]->sequence, extra.attempt, extra.number};
}

Victim running_victim(const State& state, ContainerId id) {
  const Container& container = state.ledger.container(id);
  const AppState& app = *state.apps[container.app];
  Victim victim = victim_of(container, state.containers[id], app.sequence, app.queue->id);
  victim.kind = Victim::Kind::kContainer;
  victim.container = id;
  return victim;
}

Victim reserved_victim(const State& state, NodeId node) {
  const Reservation& reservation = state.nodes[node].reservation;
  const AppState& app = *reservation.ask->app;
  return {.id = {app.sequence, static_cast<std::uint16_t>(app.attempt), reservation.number},
          .size = reservation.size,
          .since = reservation.since,
          .node = node,
          .queue = app.queue->id,
          .kind = Victim::Kind::kReservation,
          .borrows_label = reservation.ask->partition != state.partition_of(node)};
}

Victim stale_victim(const StaleReservation& reservation, QueueId queue) {
  return {.id = {reservation.app_sequence, static_cast<std::uint16_t>(reservation.attempt), reservation.number},
          .size = reservation.size,
          .node = reservation.node,
          .queue = queue,
          .kind = Victim::Kind::kStaleReservation,
          .borrows_label = true};
}

std::vector<Victim> victims_on(const State& state, NodeId node) {
  const std::vector<ContainerId>& running = state.ledger.nodes()[node].containers;
  std::vector<const KilledContainer*> killed;
  for (const KilledContainer& each : state.nodes[node].killed) killed.push_back(&each);
  std::ranges::sort(killed, {}, [](const KilledContainer* each) { return each->container.serial; });

  std::vector<Victim> victims;
  victims.reserve(running.size() + killed.size());
  auto next = running.begin();
  for (const KilledContainer* each : killed) {
    for (; next != running.end() && state.ledger.container(*next).serial < each->container.serial; ++next) {
      victims.push_back(running_victim(state, *next));
    }
    victims.push_back(victim_of(each->container, each->state, each->app_sequence, each->queue));
  }
  for (; next != running.end(); ++next) victims.push_back(running_victim(state, *next));
  return victims;
}

std::vector<NodeId> reserved_nodes(const State& state) {
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < state.nodes.size(); ++node) {
    if (state.nodes[node].is_reserved()) nodes.push_back(node);
  }
  return nodes;
}

void LeastNeededFirst::open(const State& state, const AppState& app) {
  const App& record = state.ledger.app(app.id);
  heap_.clear();
  for (const ContainerId id : record.containers) {
    const StageIndex stage = state.ledger.container(id).stage;
    const ContainerState& extra = state.containers[id];
    heap_.push_back(
        {record.ask(stage).request->priority, stage, std::uint64_t{extra.attempt} << 32U | extra.number, id});
  }
  std::make_heap(heap_.begin(), heap_.end());
}

ContainerId LeastNeededFirst::take() {
  std::pop_heap(heap_.begin(), heap_.end());
  const ContainerId id = heap_.back().container;
  heap_.pop_back();
  return id;
}

}  // namespace fairway::capacity::preemption
