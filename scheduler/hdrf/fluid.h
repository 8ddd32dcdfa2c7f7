#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "scheduler/resource/resources.h"

namespace fairway {

using FluidAmounts = std::array<double, kMaxResourceTypes>;

FluidAmounts to_fluid(const Resources& resources);
/// The largest share of any type that `total` has.
double dominant_share(const FluidAmounts& amounts, const FluidAmounts& total);

/// A node of a tree of claims on one pool. The root is first, and a parent comes before its children.
struct FluidClaim {
  std::size_t parent = 0;
  double weight = 1;       ///< Among its siblings; above 0.
  FluidAmounts maximum{};  ///< The root's is the pool.
  FluidAmounts demand{};   ///< Of a leaf, which is served in these proportions.
};

/// What each claim holds under weighted hierarchical DRF when resources are perfectly divisible.
std::vector<FluidAmounts> fluid_shares(std::span<const FluidClaim> claims);

}  // namespace fairway
