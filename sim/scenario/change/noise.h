#pragma once

#include <cstdint>

#include "sim/scenario/scenario.h"

namespace fairway {

inline constexpr Millis kDefaultJitter = 10'000;

/// The scenario on another day: each app comes up to `spread` later, and the nodes heartbeat at other phases.
/// An app's delay depends only on the seed and its name, so scenarios that share an app delay it alike.
/// Apps that run from the start stay there, and none is moved past `until`.
Scenario jittered(Scenario scenario, std::uint64_t seed, Millis spread = kDefaultJitter);

/// What is drawn anew for each of several runs. Each kind includes those before it.
enum class Noise : std::uint8_t {
  kJitter,  ///< When apps arrive, by seconds.
  kSizes,   ///< How many tasks each has, and how long they run.
  kRedraw,  ///< Which days the workload has or, with fewer than three days, which apps.
};

/// "jitter", "sizes" or "redraw". Throws `InputError`.
Noise noise_named(const std::string& name, const Origin& origin);
std::string_view name_of(Noise noise);
/// What the runs differ in, as it follows "with".
std::string describe_noise(Noise noise, Millis jitter);

/// The scenario with that noise. Apps that others refer to, or that run from the start, are never dropped or moved.
Scenario with_noise(Scenario scenario, Noise noise, std::uint64_t seed, Millis jitter = kDefaultJitter);

/// The seed of one of several runs. Neighbouring values of `seed` share no run.
std::uint64_t seed_of_run(std::uint64_t seed, std::uint64_t run);

}  // namespace fairway
