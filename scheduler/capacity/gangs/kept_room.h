#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "scheduler/capacity/gangs/gang_limits.h"
#include "scheduler/capacity/gangs/gang_room.h"

namespace fairway::capacity {

/// The room that is kept for one waiting gang, on nodes and under its limits, where it can start soonest.
/// Work that is over by then may still use it, as in EASY backfilling (Lifka, 1995).
class KeptRoom {
 public:
  /// Empty if the gang would not fit even after all that is bound to end.
  static std::optional<KeptRoom> plan(const State& state, GangRoom& room, AppState& app, std::span<const GangAsk> asks);

  [[nodiscard]] AppState& app() const { return *app_; }
  /// `kForever` if it waits for containers whose ends are not known.
  [[nodiscard]] Millis start() const { return start_; }
  [[nodiscard]] const std::map<NodeId, Resources>& needs() const { return needs_; }
  [[nodiscard]] bool awaits(AppId app) const { return awaited_.contains(app); }

  /// Whether the ask's queue is within its guarantee with `growth`, while the gang's queue has used up its own.
  [[nodiscard]] bool yields_to(const AskState& ask, const Resources& growth) const;
  /// Whether a container of the ask that started now would be gone in time. `node` may be `kNoId`, for any.
  [[nodiscard]] bool lets_backfill(const AskState& ask, NodeId node) const;
  /// What the gang needs of the node, less what is freed there in time.
  [[nodiscard]] Resources withheld_on(NodeId node) const;
  /// Whether the gang's limits would still admit it in time if the app grew by this much.
  [[nodiscard]] bool limits_spare(const AppState& app, PartitionId partition, const Resources& growth) const;

 private:
  struct Leaver {
    ContainerId id = kNoId;
    std::uint64_t serial = 0;
  };
  struct WatchedLimit {
    GangLimit limit;
    std::vector<Leaver> leavers;
    // What those that still run hold, as of a count of starts and ends.
    mutable Resources leaving;
    mutable std::int64_t counted_at = -1;
  };

  KeptRoom(const State& state, AppState& app) : state_{&state}, app_{&app} {}
  [[nodiscard]] bool leaves_in_time(const Container& container) const;
  [[nodiscard]] const Resources& leaving_under(const WatchedLimit& watched) const;

  const State* state_;
  AppState* app_;
  Millis start_ = 0;
  std::map<NodeId, Resources> needs_;
  std::vector<WatchedLimit> limits_;
  std::set<AppId> awaited_;  ///< The apps whose containers must go, and have no known end. They are not held up.
};

}  // namespace fairway::capacity
