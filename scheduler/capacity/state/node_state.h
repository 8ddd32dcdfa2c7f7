#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/capacity/state/app_state.h"
#include "scheduler/cluster/records.h"

namespace fairway::capacity {

struct Reservation {
  AskState* ask = nullptr;  ///< Null when the node is not reserved.
  std::uint32_t number = 0;
  Millis since = 0;
  Resources size;
  bool was_moved = false;
};

/// A container that was killed after its launch. Its node holds the room until it next heartbeats.
struct KilledContainer {
  Container container;
  ContainerState state;
  QueueId queue = kNoId;
  std::int64_t app_sequence = 0;
  bool is_charged = false;  ///< Still, to its app, user and queues.
};

struct NodeState {
  /// A container that lazy preemption has condemned. `id` is `kNoId` once it is killed.
  struct Killable {
    ContainerId id = kNoId;
    const Resources* size = nullptr;
  };

  Resources free;  ///< Below zero while a killed container's room is already given away.
  std::vector<KilledContainer> killed;
  std::vector<Killable> killables;  ///< In order of marking.
  Reservation reservation;

  [[nodiscard]] bool is_reserved() const { return reservation.ask != nullptr; }

  [[nodiscard]] Resources free_or_killable() const {
    Resources room = free;
    for (const Killable& killable : killables) room += *killable.size;
    return room;
  }
};

}  // namespace fairway::capacity
