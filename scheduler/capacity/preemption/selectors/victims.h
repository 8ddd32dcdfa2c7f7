#pragma once

// What a round may choose: running containers, reservations, and the killed containers that nodes still list.

#include <compare>
#include <cstdint>
#include <vector>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity::preemption {

/// Hadoop's container id. It is never reused, and a container keeps that of its reservation.
struct HadoopId {
  std::int64_t app_sequence = 0;
  std::uint16_t attempt = 0;
  std::uint32_t number = 0;

  friend auto operator<=>(const HadoopId&, const HadoopId&) = default;
};

/// Valid until the state next changes.
struct Victim {
  enum class Kind : std::uint8_t { kContainer, kReservation, kStaleReservation, kKilled };

  HadoopId id;
  Amounts size;
  Millis since = 0;
  ContainerId container = kNoId;  ///< Only of a running container.
  NodeId node = 0;
  QueueId queue = 0;
  Kind kind = Kind::kContainer;
  bool is_master = false;
  bool is_killable = false;
  bool borrows_label = false;
  /// Hadoop lists a container on a borrowed label by the record of its reservation, if it had one.
  bool is_known_as_reservation = false;
};

HadoopId hadoop_id(const State& state, ContainerId id);
Victim running_victim(const State& state, ContainerId id);
Victim reserved_victim(const State& state, NodeId node);
Victim stale_victim(const StaleReservation& reservation, QueueId queue);

/// The node's running and killed containers, in order of allocation.
std::vector<Victim> victims_on(const State& state, NodeId node);
/// The nodes that have a reservation, in order of joining.
std::vector<NodeId> reserved_nodes(const State& state);

/// Hands out an app's running containers: the stage that is served last first, and within it the newest first.
/// Most rounds want only the first few, so the rest are never sorted.
class LeastNeededFirst {
 public:
  void open(const State& state, const AppState& app);
  [[nodiscard]] bool empty() const { return heap_.empty(); }
  ContainerId take();

 private:
  struct Entry {
    int priority = 0;
    StageIndex stage = 0;
    std::uint64_t place = 0;  ///< Attempt and number.
    ContainerId container = 0;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };
  std::vector<Entry> heap_;
};

}  // namespace fairway::capacity::preemption
