#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "scheduler/base/ids.h"

namespace fairway {

/// Why an app waits or was refused: the limit that binds.
enum class Cause {
  kAmLimit,
  kUserAmLimit,
  kMaxParallelApps,
  kUserLimit,
  kQueueMaximum,
  kClusterFull,
  kBorrowed,
  kFragmentation,
  kReservation,
  kLabel,
  kLocality,
  kHeartbeat,
  kGang,
  kDeadlock,
  kMaxApplications,
  kInvalidRequest,
  kQueueStopped,
  kAcl,
  kMapping,
  kOrder,        ///< Room is freed while it waits, and goes to asks that are served before it.
  kPredecessor,  ///< It is not submitted until other apps have ended.
  kTopology,     ///< There is room, but not within the rack or other domain that the app must keep to.
};

inline constexpr std::size_t kCauseCount = static_cast<std::size_t>(Cause::kTopology) + 1;

/// The name that reports use, such as "user-limit".
std::string_view name_of(Cause cause);

/// What it means, in a sentence.
std::string_view meaning_of(Cause cause);

/// A cause with its numbers, in the operator's words.
struct Reason {
  Cause cause;
  std::string detail;
  QueueId queue = kNoId;  ///< The queue whose limit binds, if one does.
};

}  // namespace fairway
