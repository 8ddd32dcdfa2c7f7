#pragma once

// What lifting each cause would give a waiting app at this instant.

#include <cstdint>
#include <string>
#include <vector>

#include "sim/analysis/causes/what_if/contest.h"

namespace fairway {

/// The containers that an app would have beyond those that it has, if one cause were lifted.
struct Relief {
  Cause cause = Cause::kClusterFull;
  std::int64_t extra = 0;

  QueueId queue = kNoId;        ///< Whose limit or guarantee it is.
  QueueId rival_queue = kNoId;  ///< The leaf that has the room.
  AppId rival = kNoId;          ///< The app that was given most of it.
  std::int64_t rival_containers = 0;
  bool was_passed_over = false;  ///< The app comes before that rival, whose asks were easier to meet.
};

struct Reliefs {
  /// In the order in which causes are named where several would do.
  std::vector<Relief> of_causes;
  bool has_room = false;  ///< Free or given to a rival, and enough for one container.
};

/// `seen` is what the policy says holds the app back. Containers from `first_serial` on started while it waited.
Reliefs find_reliefs(Contest& contest, AppId app, const Reason& seen, std::uint64_t first_serial);

bool is_limit_on_admission(Cause cause);
/// In a type that has run out or, where none has, in all that the ask needs. A gang must be owed all its members.
bool is_under_guarantee(Contest& contest, AppId app);

/// In the operator's words. For `kClusterFull` it needs no figures but the cause.
std::string describe_relief(Contest& contest, AppId app, const Relief& relief);

}  // namespace fairway
