#include "scheduler/capacity/state/accounts.h"

#include <algorithm>
#include <cassert>

#include "scheduler/capacity/allocation/app_order.h"
#include "scheduler/capacity/allocation/queue_order.h"
#include "scheduler/capacity/lifecycle/dormancy.h"
#include "scheduler/capacity/preemption/killables.h"
#include "scheduler/capacity/skipping/retries.h"
#include "scheduler/capacity/state/asks.h"
#include "scheduler/capacity/state/users.h"

namespace fairway::capacity {
namespace {

void change_usage(State& state, Queue& queue, PartitionId partition, const Amounts& change) {
  QueueAccount& account = queue.accounts[partition];
  account.used += change;
  assert(account.used.memory_mib() >= 0);
  if (account.has_turn) move_turn(state, queue, partition);
}

void refund(State& state, AppState& app, PartitionId partition, const Amounts& size) {
  wake_if_dormant(state, *app.queue);
  const Amounts change = Amounts{} - size;
  mark_for_reordering(*app.queue->leaf, app);
  charge_user(state, app, partition, change);
  for (Queue* queue = app.queue; queue != nullptr; queue = queue->parent)
    change_usage(state, *queue, partition, change);
}

void change_reserved(State& state, AskState& ask, NodeId node, int sign) {
  // Without named places nothing reads the missed opportunities, and the failed retries start again from zero.
  if (ask.names_places()) count_skipped_retries(state, ask);
  ask.retries_counted_to = std::max(ask.retries_counted_to, state.clock.now());
  ask.failed_retries = 0;
  ask.cannot_starve_before = {};

  const PartitionId partition = state.partition_of(node);
  const Amounts change = state.nodes[node].reservation.size * sign;
  AppState& app = *ask.app;
  app.reservation_count += sign;
  assert(app.reservation_count >= 0);
  app.accounts[partition].reserved += change;
  for (Queue* queue = app.queue; queue != nullptr; queue = queue->parent) queue->accounts[partition].reserved += change;
  state.note_change(node);
}

void drop_reservation(State& state, NodeId node) {
  AskState& ask = *state.nodes[node].reservation.ask;
  change_reserved(state, ask, node, -1);
  ask.reservations.erase(std::find(ask.reservations.begin(), ask.reservations.end(), node));
  state.nodes[node].reservation.ask = nullptr;
}

void settle(State& state, KilledContainer& each) {
  AppState& app = *state.apps[each.container.app];
  const PartitionId partition = state.partition_of(each.container.node);
  each.is_charged = false;
  --app.killed_but_charged;
  app.accounts[partition].used -= *each.container.size;
  refund(state, app, partition, *each.container.size);
}

}  // namespace

void start_container(State& state, AskState& ask, NodeId node) {
  AppState& app = *ask.app;
  NodeState& account = state.nodes[node];
  const PartitionId partition = state.partition_of(node);
  const bool was_reserved = account.is_reserved();
  assert(ask.count > 0 && (!was_reserved || account.reservation.ask == &ask));
  const std::uint32_t number = was_reserved ? account.reservation.number : ++app.containers_numbered;
  if (was_reserved) drop_reservation(state, node);
  set_count(state, ask, ask.count - 1);
  app.accounts[partition].used += ask.size;
  account.free -= ask.size;
  state.note_change(node);
  ++state.starts_and_ends;

  const ContainerId id = state.ledger.start_container(app.id, ask.stage, node, ask.size);
  if (id >= state.containers.size()) state.containers.resize(id + 1);
  state.containers[id] = {.number = number,
                          .attempt = static_cast<std::uint16_t>(app.attempt),
                          .borrows_label = ask.partition != partition,
                          .was_reserved = was_reserved};
  await_due(state, id);
}

void reserve(State& state, AskState& ask, NodeId node) {
  assert(!state.nodes[node].is_reserved() && ask.count > 0);
  state.nodes[node].reservation = {&ask, ++ask.app->containers_numbered, state.ledger.now(), ask.size};
  change_reserved(state, ask, node, +1);
  if (ask.reservations.empty()) ask.first_reservation_number = ask.app->containers_numbered;
  ask.reservations.push_back(node);
  // The offer that makes a reservation is no retry of it.
  if (state.offered_node == node) ask.retries_counted_to = state.clock.now().just_after();
}

void charge(State& state, AppState& app, PartitionId partition, const Amounts& size) {
  mark_for_reordering(*app.queue->leaf, app);
  charge_user(state, app, partition, size);
  for (Queue* queue = app.queue; queue != nullptr; queue = queue->parent) {
    change_usage(state, *queue, partition, size);
    if (queue->accounts[partition].killable_count > 0 && !queue->leaf) kill_down_to_maximum(state, *queue, partition);
  }
}

void end_container(State& state, ContainerId id, ContainerOutcome outcome) {
  const Container& container = state.ledger.container(id);
  AppState& app = *state.apps[container.app];
  NodeState& account = state.nodes[container.node];
  const Amounts size = *container.size;

  const bool lingers = outcome != ContainerOutcome::kFinished && account.live && is_launched(state, container);
  if (lingers) {
    account.killed.push_back({container, state.containers[id], app.queue->id, app.sequence});
    state.wake(container.node);
  } else {
    account.free += size;
    if (outcome != ContainerOutcome::kFinished && account.is_reserved()) state.wake(container.node);
  }
  if (!account.killables.empty()) forget_killable(state, id, lingers);
  state.note_change(container.node);
  ++state.starts_and_ends;

  app.accounts[account.partition].used -= size;
  refund(state, app, account.partition, size);
  state.ledger.end_container(id, outcome);
}

void preempt_without_refund(State& state, ContainerId id) {
  const Container& container = state.ledger.container(id);
  AppState& app = *state.apps[container.app];
  forget_killable(state, id, true);
  state.nodes[container.node].killed.push_back({container, state.containers[id], app.queue->id, app.sequence, true});
  ++app.killed_but_charged;
  state.wake(container.node);
  state.note_change(container.node);
  ++state.starts_and_ends;
  state.ledger.end_container(id, ContainerOutcome::kPreempted);
}

void refund_killed_containers(State& state, const AppState& app) {
  for (auto node = state.nodes.begin(); app.killed_but_charged > 0; ++node) {
    for (KilledContainer& each : node->killed) {
      if (each.is_charged && each.container.app == app.id) settle(state, each);
    }
  }
}

void cancel_reservation(State& state, NodeId node) {
  const Reservation& reservation = state.nodes[node].reservation;
  AppState& app = *reservation.ask->app;
  drop_reservation(state, node);
  refund(state, app, state.partition_of(node), reservation.size);
}

void cancel_reservations(State& state, const AskState& ask) {
  while (!ask.reservations.empty()) cancel_reservation(state, ask.reservations.front());
}

void move_reservation(State& state, NodeId from, NodeId to) {
  AskState& ask = *state.nodes[from].reservation.ask;
  assert(!state.nodes[to].is_reserved() && state.partition_of(from) == state.partition_of(to));
  count_skipped_retries(state, ask);
  ask.cannot_starve_before = {};
  std::erase(ask.reservations, from);
  ask.reservations.push_back(to);
  state.nodes[to].reservation = state.nodes[from].reservation;
  state.nodes[to].reservation.was_moved = true;
  state.nodes[from].reservation.ask = nullptr;
  state.note_change(from);
  state.note_change(to);
  state.wake(to);
}

bool is_launched(const State& state, const Container& container) {
  return state.clock.first_heartbeat(container.node, {container.start + 1, 0}) <
         state.next_heartbeat(container.node, 0);
}

void await_due(State& state, ContainerId id) {
  const Container& container = state.ledger.container(id);
  if (container.due >= kForever) return;
  state.calendar.add({state.next_heartbeat(container.node, container.due).time, container.node, id, container.serial});
}

void release_killed_containers(State& state, NodeId node) {
  NodeState& account = state.nodes[node];
  for (KilledContainer& each : account.killed) {
    account.free += *each.container.size;
    if (each.is_charged) settle(state, each);
  }
  account.killed.clear();
  std::erase_if(account.killables, [](const NodeState::Killable& killable) { return killable.id == kNoId; });
  state.note_change(node);
}

}  // namespace fairway::capacity
