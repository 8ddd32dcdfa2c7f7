#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "scheduler/gang/gang_nodes.h"

namespace fairway {

/// The room that is kept for one waiting gang, where it can start soonest by the times that containers are due.
/// Work that is over by then may still use it, as in EASY backfilling (Lifka, 1995).
class KeptRoom {
 public:
  struct Setup {
    std::span<const GangLimit> limits;
    /// Whether the app's containers with no known end are not worth waiting for. Those of services never are.
    std::function<bool(AppId)> stays;
    std::vector<Occupant> ended;  ///< Containers that are over, but whose room is not yet free.
  };

  /// Empty if the gang would not fit even after all that is bound to end.
  static std::optional<KeptRoom> plan(GangNodes& nodes, AppId app, const Gang& gang, Setup setup);

  [[nodiscard]] AppId app() const { return app_; }
  /// `kForever` if it waits for containers whose ends are not known.
  [[nodiscard]] Millis start() const { return start_; }
  [[nodiscard]] const std::map<NodeId, Resources>& needs() const { return needs_; }
  /// The containers that it waits for. The ids hold only until one of them ends.
  [[nodiscard]] const std::vector<ContainerId>& leavers() const { return leavers_; }

  /// When a container of the ask would be due at the latest, if it started now.
  [[nodiscard]] Millis due_if_started(AppId app, StageIndex stage) const;
  /// What the gang needs of the node, less what is due there in time.
  [[nodiscard]] Resources withheld_on(NodeId node) const;

 private:
  KeptRoom(const GangNodes& nodes, AppId app) : nodes_{&nodes}, app_{app}, start_{nodes.ledger().now()} {}

  const GangNodes* nodes_;
  AppId app_;
  Millis start_;
  std::map<NodeId, Resources> needs_;
  std::vector<ContainerId> leavers_;
};

}  // namespace fairway
