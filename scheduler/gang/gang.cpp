#include "scheduler/gang/gang.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "scheduler/gang/tightest_fit.h"
#include "scheduler/gang/topology.h"

namespace fairway {
namespace {

using Chooser = std::function<std::optional<Spot>(Placer&, ShapeId)>;

/// Places as many members as fit, on trial.
std::vector<GangMember> place(Placer& placer, const Gang& gang, const Chooser& choose) {
  std::vector<GangMember> members;
  for (const GangPart& part : gang.hardest_first(placer)) {
    for (int placed = 0; placed < part.count; ++placed) {
      const std::optional<Spot> spot = choose(placer, part.shape);
      if (!spot) break;
      members.push_back({part.stage, part.shape, placer.take(part.shape, *spot)});
    }
  }
  for (const GangMember& member : members) placer.release(member.shape, member.spot);
  return members;
}

Chooser first_among(std::span<const NodeId> nodes) {
  return [nodes](Placer& placer, ShapeId shape) { return placer.first_fit_among(shape, nodes); };
}

/// Packs as many members as fit into one of the domains that the gang accepts, on trial.
std::vector<GangMember> pack(Placer& placer, const Gang& gang) {
  if (gang.topology.required == NetworkLevel::kCluster) return place(placer, gang, &Placer::first_fit);
  std::vector<GangMember> most;
  for (const std::vector<NodeId>& domain : placer.domains(gang.topology.required)) {
    std::vector<GangMember> members = place(placer, gang, first_among(domain));
    if (members.size() > most.size()) most = std::move(members);
    if (std::ssize(most) == gang.members()) break;
  }
  return most;
}

/// Fewer than all members if no domain holds them in that way.
std::vector<GangMember> place_tightly(Placer& placer, const Gang& gang) {
  const GangPart hardest = gang.hardest_part(placer);
  for (const NetworkLevel level : {NetworkLevel::kRack, NetworkLevel::kBlock, NetworkLevel::kCluster}) {
    if (level > gang.topology.required) break;
    for (const std::span<const NodeId> domain : tightest_domains(placer, hardest, level)) {
      std::vector<GangMember> members;
      if (level == NetworkLevel::kRack) {
        members = place(placer, gang, [domain](Placer& own, ShapeId shape) { return own.choose_among(shape, domain); });
      }
      if (std::ssize(members) < gang.members()) {
        members = place(placer, gang, first_among(compact_order(placer, hardest, domain, level)));
      }
      if (std::ssize(members) == gang.members()) return members;
    }
  }
  return {};
}

/// Fills the nodes that were vacated last, which leaves the room that is free sooner to others. It keeps to the domain
/// of `anchor`.
Chooser latest_vacated(std::span<const Occupant> leavers, NodeId anchor, NetworkLevel level) {
  return [=, untried = std::map<ShapeId, std::size_t>{}](Placer& placer, ShapeId shape) mutable {
    const std::size_t domain = placer.domain_of(anchor, level);
    for (std::size_t& left = untried.try_emplace(shape, leavers.size()).first->second; left > 0; --left) {
      const NodeId node = leavers[left - 1].spot.node;
      if (placer.domain_of(node, level) != domain) continue;
      if (const auto spot = placer.choose_among(shape, {&node, 1})) return spot;
    }
    return level == NetworkLevel::kCluster ? placer.first_fit(shape)
                                           : placer.first_fit_among(shape, placer.domains(level)[domain]);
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

std::vector<GangPart> Gang::hardest_first(const Placer& placer) const {
  const auto difficulty = [&](const GangPart& part) {
    const Shape& shape = placer.shape(part.shape);
    const bool is_picky = !shape.models.empty() || !shape.hosts.empty() || !shape.racks.empty();
    return std::tuple{is_picky, shape.size.gpus(), shape.size.memory_mib(), shape.size.vcores()};
  };
  std::vector<GangPart> order = parts;
  if (order.size() > 1) std::ranges::stable_sort(order, std::greater{}, difficulty);
  return order;
}

bool gang_fits(Placer& placer, const Gang& gang) {
  return std::ranges::all_of(gang.parts, [&](const auto& part) { return placer.fits_somewhere(part.shape); }) &&
         std::ssize(pack(placer, gang)) == gang.members();
}

std::optional<std::vector<GangMember>> choose_gang(Placer& placer, const Gang& gang) {
  std::vector<GangMember> members = gang.topology.preferred == NetworkLevel::kCluster
                                        ? place(placer, gang, &Placer::choose)
                                        : place_tightly(placer, gang);
  if (std::ssize(members) < gang.members()) members = pack(placer, gang);
  if (std::ssize(members) < gang.members()) return std::nullopt;
  return members;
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
    std::vector<GangMember> members = pack(placer, gang);
    if (std::ssize(members) == gang.members()) {
      plan = {gone, std::move(members)};
      end = gone;
    } else {
      least = gone + 1;
    }
  }
  if (plan) {
    let_leave(plan->leavers);
    const NodeId anchor = plan->members.front().spot.node;
    std::vector<GangMember> members =
        place(placer, gang, latest_vacated(occupants.first(gone), anchor, gang.topology.required));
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
  const auto together = std::ssize(pack(empty, gang));
  for (const Occupant& occupant : own) empty.release(occupant.shape, occupant.spot);
  if (together == gang.members()) return std::nullopt;
  if (placed == gang.members()) {
    return Reason{
        Cause::kTopology,
        fmt::format("{0} within one {1}, and no {1} has room for more than {2} of them, even when empty",
                    describe_gang(ledger, gang.members(), gang.size()), name_of(gang.topology.required), together)};
  }
  return Reason{Cause::kGang,
                fmt::format("{}, and the empty cluster ({}) has room for only {} of them{}",
                            describe_gang(ledger, gang.members(), gang.size()), ledger.types().describe(ledger.total()),
                            placed, own.empty() ? "" : " beside its master")};
}

}  // namespace fairway
