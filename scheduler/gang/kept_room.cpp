#include "scheduler/gang/kept_room.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "scheduler/cluster/expected_end.h"

namespace fairway {
namespace {

Millis freed_at(const GangNodes& nodes, const Container& container) {
  return container.due >= kForever ? kForever : nodes.freed_at(container.node, container.due);
}

/// The containers that are bound to end, soonest first; those with no known end come last, oldest first.
std::vector<ContainerId> leaving_order(const GangNodes& nodes, const std::function<bool(AppId)>& stays) {
  const Ledger& ledger = nodes.ledger();
  std::vector<std::tuple<Millis, std::uint64_t, ContainerId>> order;
  for (const Node& node : ledger.nodes()) {
    for (const ContainerId id : node.containers) {
      const Container& container = ledger.container(id);
      const bool is_service = is_endless(*ledger.app(container.app).ask(container.stage).request);
      if (container.due >= kForever && (is_service || stays(container.app))) continue;
      order.emplace_back(freed_at(nodes, container), container.serial, id);
    }
  }
  std::ranges::sort(order);
  std::vector<ContainerId> leaving;
  leaving.reserve(order.size());
  for (const auto& [time, serial, id] : order) leaving.push_back(id);
  return leaving;
}

/// How many must end before the limit admits the gang; one more than there are, if all of them are not enough.
std::size_t least_leavers(const GangNodes& nodes, const GangLimit& limit, std::span<const ContainerId> leaving) {
  std::size_t gone = 0;
  for (Resources used = limit.used; !limit.admits_gang_beside(used); ++gone) {
    if (gone == leaving.size()) return gone + 1;
    if (limit.covers(nodes, leaving[gone])) used -= *nodes.ledger().container(leaving[gone]).size;
  }
  return gone;
}

}  // namespace

std::optional<KeptRoom> KeptRoom::plan(GangNodes& nodes, AppId app, const Gang& gang, Setup setup) {
  std::vector<ContainerId> leaving = leaving_order(nodes, setup.stays);
  std::size_t least = 0;
  for (const GangLimit& limit : setup.limits) least = std::max(least, least_leavers(nodes, limit, leaving));
  std::vector<Occupant> occupants = std::move(setup.ended);
  const std::size_t ended = occupants.size();
  for (const ContainerId id : leaving) occupants.push_back(nodes.occupant(id));
  const std::optional<GangPlan> found = plan_gang(nodes.placer(), gang, occupants, ended + least);
  if (!found) return std::nullopt;
  assert(std::ssize(found->members) == gang.members());

  KeptRoom kept{nodes, app};
  for (const GangMember& member : found->members) {
    kept.needs_[member.spot.node] += std::ranges::find(gang.parts, member.stage, &GangPart::stage)->size;
  }
  leaving.resize(found->leavers - ended);
  if (!leaving.empty()) kept.start_ = std::max(kept.start_, freed_at(nodes, nodes.ledger().container(leaving.back())));
  kept.leavers_ = std::move(leaving);
  return kept;
}

Millis KeptRoom::due_if_started(AppId app, StageIndex stage) const {
  const Ledger& ledger = nodes_->ledger();
  return ledger.now() + std::max<Millis>(1, ledger.app(app).ask(stage).request->expected_duration);
}

Resources KeptRoom::withheld_on(NodeId node) const {
  const auto need = needs_.find(node);
  if (need == needs_.end()) return {};
  const Ledger& ledger = nodes_->ledger();
  Resources withheld = need->second;
  for (const ContainerId id : ledger.nodes()[node].containers) {
    const Container& container = ledger.container(id);
    if (container.due < kForever && freed_at(*nodes_, container) <= start_) withheld -= *container.size;
  }
  return each_max(withheld, {});
}

}  // namespace fairway
