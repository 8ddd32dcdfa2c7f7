#include "scheduler/capacity/explanation/finding.h"

namespace fairway::capacity {

Cause cause_of(Obstacle obstacle) {
  switch (obstacle) {
    case Obstacle::kQueueParallelApps:
    case Obstacle::kUserParallelApps:
      return Cause::kMaxParallelApps;
    case Obstacle::kMasterLimit:
    case Obstacle::kAdmissionNotRevisited:
      return Cause::kAmLimit;
    case Obstacle::kUserMasterLimit:
      return Cause::kUserAmLimit;
    case Obstacle::kUserLimit:
    case Obstacle::kUserForgotten:
      return Cause::kUserLimit;
    case Obstacle::kQueueMaximum:
    case Obstacle::kMaximumStopsAppAhead:
      return Cause::kQueueMaximum;
    case Obstacle::kNoNodes:
    case Obstacle::kFull:
      return Cause::kClusterFull;
    case Obstacle::kBorrowed:
      return Cause::kBorrowed;
    case Obstacle::kDeadlock:
      return Cause::kDeadlock;
    case Obstacle::kScattered:
    case Obstacle::kNodesTooSmall:
      return Cause::kFragmentation;
    case Obstacle::kNodesReserved:
    case Obstacle::kReservationsCountAsUse:
    case Obstacle::kKeptForLargerAsk:
    case Obstacle::kBoundToReservation:
      return Cause::kReservation;
    case Obstacle::kRoomUnderOtherLabel:
    case Obstacle::kLabelNotServed:
      return Cause::kLabel;
    case Obstacle::kNamedPlacesFull:
    case Obstacle::kStrictRack:
    case Obstacle::kLocalityDelay:
      return Cause::kLocality;
    case Obstacle::kHeartbeat:
      break;
  }
  return Cause::kHeartbeat;
}

}  // namespace fairway::capacity
