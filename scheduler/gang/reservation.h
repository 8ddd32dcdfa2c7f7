#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "scheduler/cluster/ledger.h"
#include "scheduler/gang/gang.h"

namespace fairway {

/// Keeps room for a waiting gang where it can start soonest, by the times that running containers are due.
/// Work that is over by then may still use that room, as in EASY backfilling (Lifka, 1995).
class GangReservation {
 public:
  using OccupantOf = std::function<Occupant(ContainerId)>;
  /// How many of these containers, from the first, must end before the gang is within its queue's limits.
  using LeastLeavers = std::function<std::size_t(std::span<const ContainerId>)>;

  /// Empty if the gang would not fit even after everything that is bound to end.
  static std::optional<GangReservation> plan(const Ledger& ledger, Placer& placer, AppId app,
                                             std::span<const GangPart> parts, const OccupantOf& occupant_of,
                                             const LeastLeavers& least_leavers);

  [[nodiscard]] AppId app() const { return app_; }
  /// `kForever` if it waits for masters, whose ends are not known.
  [[nodiscard]] Millis start() const { return start_; }
  [[nodiscard]] const std::vector<GangMember>& members() const { return members_; }
  /// Whether a container of this ask may use the kept room.
  [[nodiscard]] bool lets_backfill(const Ledger& ledger, AppId app, StageIndex stage) const;

  /// Keeps what the gang needs of each node, less what will be freed there in time.
  void hold(const Ledger& ledger, Placer& placer, const OccupantOf& occupant_of) const;
  void lift(Placer& placer) const;

 private:
  AppId app_ = kNoId;
  Millis made_ = 0;
  Millis start_ = 0;
  std::vector<GangMember> members_;
  std::map<NodeId, Resources> needs_;
};

}  // namespace fairway
