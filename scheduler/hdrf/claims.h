#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "scheduler/event/container_allocator.h"
#include "scheduler/event/weighted_queues.h"
#include "scheduler/hdrf/share_tree.h"

namespace fairway {

/// A partition's own work or, after all of those, the unlabelled work that borrows its idle room.
using PoolId = std::size_t;

/// What each app holds and waits for, entered in one `ShareTree` for each pool. A want's id is its `ShapeId`.
class Claims {
 public:
  explicit Claims(const ContainerAllocator& allocator);

  [[nodiscard]] PoolId pool_count() const { return trees_.size(); }
  [[nodiscard]] ShareTree& tree(PoolId pool) { return trees_[pool]; }
  [[nodiscard]] const ShareTree& tree(PoolId pool) const { return trees_[pool]; }
  [[nodiscard]] PoolId pool_of(AppId app, StageIndex stage, ShapeId shape) const;
  [[nodiscard]] PoolId pool_of(ContainerId id) const;
  [[nodiscard]] PartitionId home_of(AppId app, StageIndex stage) const;
  [[nodiscard]] Resources free_in(PartitionId partition) const;
  [[nodiscard]] bool is_in(AppId app, PoolId pool) const { return std::ranges::count(apps_[app].pools, pool) > 0; }
  /// The apps that hold anything in the pool, and those of `front_of_lines` that have asked for anything in it.
  [[nodiscard]] std::set<AppId> contenders_in(PoolId pool) const;
  /// The first of the waiting apps of each leaf, by priority and submission. Looking no further bounds the cost of a
  /// round of preemption.
  [[nodiscard]] std::vector<AppId> front_of_lines() const;
  /// The stages with an unmet ask, most urgent first.
  [[nodiscard]] const std::vector<StageIndex>& open_stages(AppId app) const { return apps_[app].open; }
  /// Since when the app has had a want without a break; `kForever` if it has none.
  [[nodiscard]] Millis waiting_since(AppId app) const { return apps_[app].waiting_since; }

  void set_rules(const WeightedQueues& queues);
  void add_app(AppId app);
  /// After the count of an ask has changed.
  void note_ask(AppId app, StageIndex stage);
  /// Enters the app's open stages as its wants.
  void show_wants(AppId app);
  /// Enters one want in their place.
  void show_want(AppId app, PoolId pool, const Want& want);
  void hide_wants(AppId app);
  /// `sign` is 1 or -1.
  void charge(ContainerId id, int sign);

 private:
  struct AppState {
    std::vector<StageIndex> open;
    std::vector<PoolId> pools;
    Millis waiting_since = kForever;
  };

  [[nodiscard]] ShareTree::Rank rank_of(AppId app) const;
  void start_waiting(AppId app);

  const ContainerAllocator& allocator_;
  const Ledger& ledger_;
  std::vector<ShareTree> trees_;
  std::vector<std::set<AppId>> holders_;  ///< By pool.
  std::map<QueueId, std::map<ShareTree::Rank, AppId>> lines_;
  std::vector<AppState> apps_;
  std::vector<Want> wants_;
};

}  // namespace fairway
