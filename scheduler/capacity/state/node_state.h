#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/capacity/state/app_state.h"
#include "scheduler/cluster/records.h"

namespace fairway::capacity {

inline constexpr std::size_t kCacheLineBytes = 64;

struct Reservation {
  AskState* ask = nullptr;  ///< Null when the node is not reserved.
  std::uint32_t number = 0;
  Millis since = 0;
  Amounts size;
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

/// It repeats a few fields of the ledger's record, so that a heartbeat that starts nothing need not fetch that. What
/// every heartbeat reads lies in its first two cache lines.
struct alignas(kCacheLineBytes) NodeState {
  /// A container that lazy preemption has condemned. `id` is `kNoId` once it is killed.
  struct Killable {
    ContainerId id = kNoId;
    const Resources* size = nullptr;
  };

  Amounts free;  ///< Below zero while a killed container's room is already given away.
  PartitionId partition = kDefaultPartition;
  bool live = true;
  std::vector<Killable> killables;  ///< In order of marking.
  std::vector<KilledContainer> killed;
  Amounts total;
  Reservation reservation;

  [[nodiscard]] bool is_reserved() const { return reservation.ask != nullptr; }

  [[nodiscard]] Amounts free_or_killable() const {
    Amounts room = free;
    for (const Killable& killable : killables) room += *killable.size;
    return room;
  }
};

}  // namespace fairway::capacity
