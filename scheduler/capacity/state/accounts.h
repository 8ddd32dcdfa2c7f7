#pragma once

// Every way in which a container or a reservation comes or goes, with its effect on node, app, user and queues.

#include <cstdint>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Starts a container of the ask on the node, fulfilling the node's reservation if it has one, which must be the ask's.
/// A new container is not yet charged to user and queues; a reservation already was.
void start_container(State& state, AskState& ask, NodeId node);
/// Not yet charged to user and queues.
void reserve(State& state, AskState& ask, NodeId node);
/// Charges the app's user and queues for a new container or reservation.
void charge(State& state, AppState& app, PartitionId partition, const Amounts& size);

/// Frees queue and user at once. The node gets the room at once too, unless the container was killed after its launch.
void end_container(State& state, ContainerId id, ContainerOutcome outcome);
/// For a launched container: app, user and queues too go on being charged until its node next heartbeats.
void preempt_without_refund(State& state, ContainerId id);
/// Refunds those now, because the app's attempt is ending.
void refund_killed_containers(State& state, const AppState& app);
void cancel_reservation(State& state, NodeId node);
void cancel_reservations(State& state, const AskState& ask);
/// To an unreserved node of the same partition. The ask's count of failed retries goes on.
void move_reservation(State& state, NodeId from, NodeId to);

/// Whether the container's node has heartbeated since it started.
bool is_launched(const State& state, const Container& container);
/// Makes sure that the container's node is visited when it is due.
void await_due(State& state, ContainerId id);
/// The node has reported the containers that were killed on it.
void release_killed_containers(State& state, NodeId node);

}  // namespace fairway::capacity
