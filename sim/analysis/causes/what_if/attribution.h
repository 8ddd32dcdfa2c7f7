#pragma once

// A policy says what it sees in an app's way, which on a busy cluster is mostly a lack of room. The cause is what would
// end the wait, and is worked out here in the same way for every policy.

#include <cstdint>

#include "sim/analysis/causes/what_if/contest.h"

namespace fairway {

struct Attribution {
  Reason reason{Cause::kHeartbeat};
  QueueId rival_queue = kNoId;  ///< The leaf that borrowed the room, or was served instead.
  std::uint32_t rival = kNoId;  ///< The app that was served instead, by its place in the workload.
};

/// What is known of one app's present wait.
struct OpenWait {
  AppId app = 0;
  const Reason& seen;              ///< With words if the answer is to have them.
  std::uint64_t first_serial = 0;  ///< Of the containers that have started during it.
  std::uint64_t own_starts = 0;    ///< How many of those were its own.
};

/// Whether most of the containers from `first_serial` on went to other apps.
bool was_overtaken(const Holdings& holdings, std::uint64_t first_serial, std::uint64_t own_starts);

/// Weighs what lifting each cause would give the app.
Attribution weigh_causes(Contest& contest, const OpenWait& wait, bool with_words);
/// A rough answer that looks at no node and no other app's asks.
Attribution guess_cause(Contest& contest, const OpenWait& wait, bool with_words);

}  // namespace fairway
