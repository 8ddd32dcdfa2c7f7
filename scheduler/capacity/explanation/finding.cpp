#include "scheduler/capacity/explanation/finding.h"

namespace fairway::capacity {

Cause cause_of(Snag snag) {
  switch (snag) {
    case Snag::kQueueParallelApps:
    case Snag::kUserParallelApps:
      return Cause::kMaxParallelApps;
    case Snag::kMasterLimit:
    case Snag::kAdmissionNotRevisited:
      return Cause::kAmLimit;
    case Snag::kUserMasterLimit:
      return Cause::kUserAmLimit;
    case Snag::kUserLimit:
    case Snag::kUserForgotten:
      return Cause::kUserLimit;
    case Snag::kQueueMaximum:
    case Snag::kMaximumStopsAppAhead:
      return Cause::kQueueMaximum;
    case Snag::kNoNodes:
    case Snag::kFull:
      return Cause::kClusterFull;
    case Snag::kBorrowed:
      return Cause::kBorrowed;
    case Snag::kDeadlock:
      return Cause::kDeadlock;
    case Snag::kScattered:
    case Snag::kNodesTooSmall:
      return Cause::kFragmentation;
    case Snag::kNodesReserved:
    case Snag::kReservationsCountAsUse:
    case Snag::kKeptForLargerAsk:
    case Snag::kBoundToReservation:
      return Cause::kReservation;
    case Snag::kRoomUnderOtherLabel:
    case Snag::kLabelNotServed:
      return Cause::kLabel;
    case Snag::kNamedPlacesFull:
    case Snag::kStrictRack:
    case Snag::kLocalityDelay:
      return Cause::kLocality;
    case Snag::kHeartbeat:
      break;
  }
  return Cause::kHeartbeat;
}

}  // namespace fairway::capacity
