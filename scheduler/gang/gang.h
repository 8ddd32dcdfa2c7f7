#pragma once

// All-or-nothing placement on a `Placer`, for any policy.

#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "scheduler/placement/placer.h"

namespace fairway {

struct GangPart {
  StageIndex stage = 0;
  ShapeId shape = 0;
  int count = 0;

  friend bool operator<(const GangPart& left, const GangPart& right) {
    return std::tie(left.stage, left.shape, left.count) < std::tie(right.stage, right.shape, right.count);
  }
};

struct GangMember {
  StageIndex stage = 0;
  ShapeId shape = 0;
  Spot spot;
};

/// Whether all parts fit at once, packed largest first onto the earliest nodes. Leaves `placer` as it was.
bool gang_fits(Placer& placer, std::span<const GangPart> parts);
/// How many members that packing seats.
int members_that_fit(Placer& placer, std::span<const GangPart> parts);
/// A spot for every member, or none. The placement chooses, unless only the packing above fits. Takes nothing.
std::optional<std::vector<GangMember>> choose_gang(Placer& placer, std::span<const GangPart> parts);

/// A running container, as the placer knows it.
struct Occupant {
  ShapeId shape = 0;
  Spot spot;
};

struct GangPlan {
  std::size_t leavers = 0;  ///< How many of the occupants, from the first, must have left.
  std::vector<GangMember> members;
};

/// Where the gang fits soonest if `occupants` leave in order, at least `least` of them. Leaves `placer` as it was.
std::optional<GangPlan> plan_gang(Placer& placer, std::span<const GangPart> parts, std::span<const Occupant> occupants,
                                  std::size_t least = 0);

}  // namespace fairway
