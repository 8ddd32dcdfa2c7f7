#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "scheduler/capacity/gangs/gang_limits.h"
#include "scheduler/capacity/gangs/node_copy.h"
#include "scheduler/gang/kept_room.h"

namespace fairway::capacity {

/// The waiting gang that room is kept for, on nodes and under its limits, and whom that room keeps out.
class NextGang {
 public:
  /// Empty if the gang would not fit even after all that is bound to end.
  static std::optional<NextGang> plan(const State& state, NodeCopy& nodes, AppState& app,
                                      std::span<const GangAsk> asks);

  [[nodiscard]] AppState& app() const { return *app_; }
  [[nodiscard]] const KeptRoom& room() const { return room_; }
  [[nodiscard]] bool awaits(AppId app) const { return awaited_.contains(app); }

  /// Whether the ask's queue is within its guarantee with `growth`, while the gang's queue has used up its own.
  [[nodiscard]] bool yields_to(const AskState& ask, const Amounts& growth) const;
  /// Whether a container of the ask that started now would be gone in time. `node` may be `kNoId`, for any.
  [[nodiscard]] bool lets_backfill(const AskState& ask, NodeId node) const;
  /// Until then, that stays as it is for every node.
  [[nodiscard]] Millis lets_backfill_until(const AskState& ask) const;
  /// What the gang needs of the node, less what is freed there in time.
  [[nodiscard]] Amounts withheld_on(NodeId node) const;
  /// Whether the gang's limits would still admit it in time if the app grew by this much.
  [[nodiscard]] bool limits_spare(const AppState& app, PartitionId partition, const Amounts& growth) const;

 private:
  struct Leaver {
    ContainerId id = kNoId;
    std::uint64_t serial = 0;
  };
  struct WatchedLimit {
    CapacityLimit limit;
    std::vector<Leaver> leavers;
    // What those that still run hold, as of a count of starts and ends.
    mutable Amounts leaving;
    mutable std::int64_t counted_at = -1;
  };

  NextGang(const State& state, const NodeCopy& nodes, AppState& app, KeptRoom room)
      : state_{&state}, nodes_{&nodes}, app_{&app}, room_{std::move(room)} {}
  [[nodiscard]] const Amounts& leaving_under(const WatchedLimit& watched) const;

  const State* state_;
  const NodeCopy* nodes_;
  AppState* app_;
  KeptRoom room_;
  std::vector<WatchedLimit> limits_;
  std::set<AppId> awaited_;  ///< The apps whose containers must go, and have no known end. They are not held up.
};

}  // namespace fairway::capacity
