#pragma once

// All-or-nothing placement on a `Placer`, for any policy.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "scheduler/cluster/ledger.h"
#include "scheduler/placement/placer.h"

namespace fairway {

struct GangPart {
  StageIndex stage = 0;
  ShapeId shape = 0;
  int count = 0;
  Resources size;  ///< Of one member, as the ledger will hold it.
  PartitionId partition = kDefaultPartition;

  friend bool operator<(const GangPart& left, const GangPart& right) {
    return std::tie(left.stage, left.shape, left.count) < std::tie(right.stage, right.shape, right.count);
  }
};

/// Tasks that start together. Gangs that compare as equivalent find room, or none, alike.
struct Gang {
  std::vector<GangPart> parts;
  Topology topology;

  [[nodiscard]] int members() const;
  [[nodiscard]] Resources size() const;
  /// The parts in the order in which they are placed.
  [[nodiscard]] std::vector<GangPart> hardest_first(const Placer& placer) const;
  [[nodiscard]] GangPart hardest_part(const Placer& placer) const { return hardest_first(placer).front(); }
  friend bool operator<(const Gang& left, const Gang& right) {
    return std::tie(left.parts, left.topology.preferred, left.topology.required) <
           std::tie(right.parts, right.topology.preferred, right.topology.required);
  }
};

struct GangMember {
  StageIndex stage = 0;
  ShapeId shape = 0;
  Spot spot;
};

/// A running container, as the placer knows it.
struct Occupant {
  ShapeId shape = 0;
  Spot spot;
};

// All of these leave the placer as it was.

/// Whether all members fit at once, packed largest first onto the earliest nodes of a domain that the gang accepts.
bool gang_fits(Placer& placer, const Gang& gang);
/// A spot for every member, or none. The placement chooses, unless only the packing above fits. A gang that minds the
/// network goes to the tightest rack that holds it, else to the tightest block, on as few racks as it can.
std::optional<std::vector<GangMember>> choose_gang(Placer& placer, const Gang& gang);

struct GangPlan {
  std::size_t leavers = 0;  ///< How many of the occupants, from the first, must have left.
  std::vector<GangMember> members;
};

/// Where the gang fits soonest if `occupants` leave in order, at least `least` of them.
std::optional<GangPlan> plan_gang(Placer& placer, const Gang& gang, std::span<const Occupant> occupants,
                                  std::size_t least = 0);

/// Such as "its gang of 4 tasks needs 32 GPUs at once".
std::string describe_gang(const Ledger& ledger, int members, const Resources& size);
/// The reason, if the gang would not fit the nodes of `empty` beside `own`, the containers of its app.
std::optional<Reason> why_gang_never_fits(const Ledger& ledger, Placer& empty, const Gang& gang,
                                          std::span<const Occupant> own);

}  // namespace fairway
