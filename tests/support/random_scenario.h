#pragma once

#include <cstdint>
#include <string>

namespace fairway::testing {

enum class Hardship {
  /// Anything goes, for five minutes: tight limits, strict places, stopped queues, asks that are never met.
  kAny,
  /// No `until`. Faults stop and no limit shuts an ask out for good, so every app that is not killed must finish.
  kPassing,
};

/// A small scenario as YAML. The seed picks some of: GPUs, labels, locality, app and queue orders, weights, preemption
/// between and within queues, auto-created queues, lost and added nodes, refreshes and kills.
std::string random_scenario(std::uint64_t seed, Hardship hardship = Hardship::kAny);

/// How many seeds a property tries: `usual`, or `$FAIRWAY_SEEDS` for a longer search.
std::uint64_t seed_count(std::uint64_t usual);

}  // namespace fairway::testing
