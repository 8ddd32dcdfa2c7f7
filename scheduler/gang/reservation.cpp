#include "scheduler/gang/reservation.h"

#include <algorithm>
#include <set>
#include <utility>

#include "scheduler/cluster/expected_end.h"

namespace fairway {
namespace {

/// The containers that are bound to end, soonest first; then those with no known end, of apps that are no services.
std::vector<ContainerId> leaving_order(const Ledger& ledger, AppId gang) {
  std::vector<ContainerId> leaving;
  std::set<AppId> staying{gang};
  for (const Node& node : ledger.nodes()) {
    for (const ContainerId id : node.containers) {
      const Container& container = ledger.container(id);
      if (container.due < kForever || !is_endless(*ledger.app(container.app).ask(container.stage).request)) {
        leaving.push_back(id);
      } else {
        staying.insert(container.app);
      }
    }
  }
  std::erase_if(leaving, [&](ContainerId id) {
    return ledger.container(id).due >= kForever && staying.contains(ledger.container(id).app);
  });
  std::ranges::sort(leaving, {}, [&](ContainerId id) {
    return std::pair{ledger.container(id).due, ledger.container(id).serial};
  });
  return leaving;
}

}  // namespace

std::optional<GangReservation> GangReservation::plan(const Ledger& ledger, Placer& placer, AppId app,
                                                     std::span<const GangPart> parts, const OccupantOf& occupant_of,
                                                     const LeastLeavers& least_leavers) {
  const std::vector<ContainerId> leaving = leaving_order(ledger, app);
  std::vector<Occupant> occupants(leaving.size());
  std::ranges::transform(leaving, occupants.begin(), occupant_of);
  std::optional<GangPlan> found = plan_gang(placer, parts, occupants, least_leavers(leaving));
  if (!found) return std::nullopt;

  GangReservation reservation;
  reservation.app_ = app;
  reservation.made_ = ledger.now();
  reservation.start_ = found->leavers == 0 ? ledger.now() : ledger.container(leaving[found->leavers - 1]).due;
  reservation.members_ = std::move(found->members);
  for (const GangMember& member : reservation.members_) {
    reservation.needs_[member.spot.node] += placer.shape(member.shape).size;
  }
  return reservation;
}

bool GangReservation::lets_backfill(const Ledger& ledger, AppId app, StageIndex stage) const {
  const App& record = ledger.app(app);
  // The masters that the gang waits for leave only once their tasks have run.
  if (start_ >= kForever) return record.started && *record.started <= made_;
  return ledger.now() + std::max<Millis>(1, record.ask(stage).request->expected_duration) <= start_;
}

void GangReservation::hold(const Ledger& ledger, Placer& placer, const OccupantOf& occupant_of) const {
  for (auto [node, need] : needs_) {
    for (const ContainerId id : ledger.nodes()[node].containers) {
      const Millis due = ledger.container(id).due;
      if (due <= start_ && due < kForever) need -= placer.shape(occupant_of(id).shape).size;
    }
    placer.hold(node, each_max(need, {}));
  }
}

void GangReservation::lift(Placer& placer) const {
  for (const auto& entry : needs_) placer.hold(entry.first, {});
}

}  // namespace fairway
