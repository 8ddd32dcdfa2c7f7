#include "scheduler/gang/gang.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

namespace fairway {
namespace {

using Chooser = std::function<std::optional<Spot>(Placer&, ShapeId)>;

std::size_t size_of(std::span<const GangPart> parts) {
  std::size_t size = 0;
  for (const GangPart& part : parts) size += static_cast<std::size_t>(part.count);
  return size;
}

/// Seats as many members as fit, on trial.
std::vector<GangMember> seat(Placer& placer, std::span<const GangPart> parts, const Chooser& choose) {
  std::vector<GangPart> order{parts.begin(), parts.end()};
  const auto difficulty = [&](const GangPart& part) {
    const Shape& shape = placer.shape(part.shape);
    const bool is_picky = !shape.models.empty() || !shape.hosts.empty() || !shape.racks.empty();
    return std::tuple{is_picky, shape.size.gpus(), shape.size.memory_mib(), shape.size.vcores()};
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](const GangPart& left, const GangPart& right) { return difficulty(left) > difficulty(right); });
  std::vector<GangMember> members;
  for (const GangPart& part : order) {
    for (int seated = 0; seated < part.count; ++seated) {
      const std::optional<Spot> spot = choose(placer, part.shape);
      if (!spot) break;
      members.push_back({part.stage, part.shape, placer.take(part.shape, *spot)});
    }
  }
  for (const GangMember& member : members) placer.release(member.shape, member.spot);
  return members;
}

/// Fills the nodes that were vacated last, which leaves the room that is free sooner to others.
Chooser latest_vacated(std::span<const Occupant> leavers) {
  return [leavers, untried = std::map<ShapeId, std::size_t>{}](Placer& placer, ShapeId shape) mutable {
    for (std::size_t& left = untried.try_emplace(shape, leavers.size()).first->second; left > 0; --left) {
      if (const auto spot = placer.choose_among(shape, {&leavers[left - 1].spot.node, 1})) return spot;
    }
    return placer.first_fit(shape);
  };
}

}  // namespace

int members_that_fit(Placer& placer, std::span<const GangPart> parts) {
  return static_cast<int>(seat(placer, parts, &Placer::first_fit).size());
}

bool gang_fits(Placer& placer, std::span<const GangPart> parts) {
  return std::all_of(parts.begin(), parts.end(), [&](const auto& part) { return placer.fits_somewhere(part.shape); }) &&
         seat(placer, parts, &Placer::first_fit).size() == size_of(parts);
}

std::optional<std::vector<GangMember>> choose_gang(Placer& placer, std::span<const GangPart> parts) {
  for (const auto choose : {&Placer::choose, &Placer::first_fit}) {
    std::vector<GangMember> members = seat(placer, parts, choose);
    if (members.size() == size_of(parts)) return members;
  }
  return std::nullopt;
}

std::optional<GangPlan> plan_gang(Placer& placer, std::span<const GangPart> parts, std::span<const Occupant> occupants,
                                  std::size_t least) {
  std::size_t gone = 0;
  const auto let_leave = [&](std::size_t count) {
    for (; gone < count; ++gone) placer.release(occupants[gone].shape, occupants[gone].spot);
    for (; gone > count; --gone) placer.take(occupants[gone - 1].shape, occupants[gone - 1].spot);
  };
  std::optional<GangPlan> plan;
  // Doubles the stride until the gang fits, and then bisects.
  std::size_t end = occupants.size() + 1;
  for (std::size_t stride = 1; least < end; stride = plan ? stride : stride * 2) {
    let_leave(plan ? (least + end) / 2 : std::min(least + stride, end) - 1);
    std::vector<GangMember> members = seat(placer, parts, &Placer::first_fit);
    if (members.size() == size_of(parts)) {
      plan = {gone, std::move(members)};
      end = gone;
    } else {
      least = gone + 1;
    }
  }
  if (plan) {
    let_leave(plan->leavers);
    std::vector<GangMember> members = seat(placer, parts, latest_vacated(occupants.first(gone)));
    if (members.size() == size_of(parts)) plan->members = std::move(members);
  }
  let_leave(0);
  return plan;
}

}  // namespace fairway
