#pragma once

#include <cstdint>

#include "sim/scenario/scenario.h"

namespace fairway {

inline constexpr Millis kDefaultJitter = 10'000;

/// The scenario on another day: each app comes up to `spread` later, and the nodes heartbeat at other phases.
/// An app's delay depends only on the seed and its name, so scenarios that share an app delay it alike.
/// Apps that run from the start stay there, and none is moved past `until`.
Scenario jittered(Scenario scenario, std::uint64_t seed, Millis spread = kDefaultJitter);

/// The seed of one of several runs. Neighbouring values of `seed` share no run.
std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t run);

}  // namespace fairway
