#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/analysis/tune/knobs.h"

namespace fairway {

/// What tuning must leave alone.
struct Locks {
  std::vector<std::string> kept;     ///< As typed: a queue, a queue's setting, or a setting of every queue.
  std::vector<std::string> bounds;   ///< As typed: "KEY=MIN..MAX".
  std::set<std::string> fixed_keys;  ///< Properties that cannot be written.
};

/// Narrows the knobs. A capacity is a share of the parent's, so a promise about one binds the queues above it too.
/// What an event sets is locked, or the refresh might no longer add up. Throws `InputError`.
void apply_locks(const Locks& locks, const Scenario& scenario, std::vector<Knob>& knobs);

}  // namespace fairway
