#include "scheduler/gang/gang.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

namespace fairway {
namespace {

using Chooser = std::function<std::optional<Spot>(Placer&, ShapeId)>;

/// Places as many members as fit, on trial.
std::vector<GangMember> place(Placer& placer, const Gang& gang, const Chooser& choose) {
  std::vector<GangPart> order = gang.parts;
  const auto difficulty = [&](const GangPart& part) {
    const Shape& shape = placer.shape(part.shape);
    const bool is_picky = !shape.models.empty() || !shape.hosts.empty() || !shape.racks.empty();
    return std::tuple{is_picky, shape.size.gpus(), shape.size.memory_mib(), shape.size.vcores()};
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](const GangPart& left, const GangPart& right) { return difficulty(left) > difficulty(right); });
  std::vector<GangMember> members;
  for (const GangPart& part : order) {
    for (int placed = 0; placed < part.count; ++placed) {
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

int Gang::members() const {
  int members = 0;
  for (const GangPart& part : parts) members += part.count;
  return members;
}

Resources Gang::size() const {
  Resources size;
  for (const GangPart& part : parts) size += part.size * part.count;
  return size;
}

bool gang_fits(Placer& placer, const Gang& gang) {
  return std::ranges::all_of(gang.parts, [&](const auto& part) { return placer.fits_somewhere(part.shape); }) &&
         std::ssize(place(placer, gang, &Placer::first_fit)) == gang.members();
}

std::optional<std::vector<GangMember>> choose_gang(Placer& placer, const Gang& gang) {
  for (const auto choose : {&Placer::choose, &Placer::first_fit}) {
    std::vector<GangMember> members = place(placer, gang, choose);
    if (std::ssize(members) == gang.members()) return members;
  }
  return std::nullopt;
}

std::optional<GangPlan> plan_gang(Placer& placer, const Gang& gang, std::span<const Occupant> occupants,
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
    std::vector<GangMember> members = place(placer, gang, &Placer::first_fit);
    if (std::ssize(members) == gang.members()) {
      plan = {gone, std::move(members)};
      end = gone;
    } else {
      least = gone + 1;
    }
  }
  if (plan) {
    let_leave(plan->leavers);
    std::vector<GangMember> members = place(placer, gang, latest_vacated(occupants.first(gone)));
    if (std::ssize(members) == gang.members()) plan->members = std::move(members);
  }
  let_leave(0);
  return plan;
}

std::string describe_gang(const Ledger& ledger, int members, const Resources& size) {
  return fmt::format("its gang of {} tasks needs {} at once", members, ledger.types().describe(size));
}

std::optional<Reason> why_gang_never_fits(const Ledger& ledger, Placer& empty, const Gang& gang,
                                          std::span<const Occupant> own) {
  for (const Occupant& occupant : own) empty.take(occupant.shape, occupant.spot);
  const auto placed = std::ssize(place(empty, gang, &Placer::first_fit));
  for (const Occupant& occupant : own) empty.release(occupant.shape, occupant.spot);
  if (placed == gang.members()) return std::nullopt;
  return Reason{Cause::kGang,
                fmt::format("{}, and the empty cluster ({}) has room for only {} of them{}",
                            describe_gang(ledger, gang.members(), gang.size()), ledger.types().describe(ledger.total()),
                            placed, own.empty() ? "" : " beside its master")};
}

}  // namespace fairway
