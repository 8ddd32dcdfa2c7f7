#pragma once

#include <cstdint>
#include <string>

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// What holds an app back. Several obstacles may share one `Cause`, and differ in their words.
enum class Obstacle : std::uint8_t {
  kQueueParallelApps,
  kUserParallelApps,
  kMasterLimit,
  kUserMasterLimit,
  kAdmissionNotRevisited,

  kUserLimit,
  kUserForgotten,
  kQueueMaximum,
  kMaximumStopsAppAhead,

  kNoNodes,
  kFull,
  kBorrowed,
  kDeadlock,
  kScattered,
  kNodesTooSmall,

  kNodesReserved,
  kReservationsCountAsUse,
  kKeptForLargerAsk,
  kBoundToReservation,

  kRoomUnderOtherLabel,
  kLabelNotServed,

  kNamedPlacesFull,
  kStrictRack,
  kLocalityDelay,
  kHeartbeat,
};

/// One way in which nodes may serve an ask.
struct Lane {
  PartitionId partition = kDefaultPartition;
  Mode mode = Mode::kOwnLabel;

  friend auto operator<=>(const Lane&, const Lane&) = default;
};

/// A obstacle with what its words need. Each obstacle fills in only what it speaks of.
struct Finding {
  Obstacle obstacle = Obstacle::kHeartbeat;
  PartitionId partition = kDefaultPartition;
  const Queue* queue = nullptr;     ///< Whose limit binds.
  const AskState* rival = nullptr;  ///< The ask that the room is kept for.
  Amounts held;
  Amounts limit;
};

Cause cause_of(Obstacle obstacle);
/// In the operator's words. `ask` is null for an app that is not admitted.
std::string describe(const State& state, const AppState& app, const AskState* ask, const Finding& finding);

}  // namespace fairway::capacity
