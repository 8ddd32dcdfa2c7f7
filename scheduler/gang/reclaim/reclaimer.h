#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "scheduler/gang/reclaim/victim_search.h"

namespace fairway {

/// Finds what to preempt so that a gang starts, for any policy. A gang has a claim on queues above their guarantees
/// while its own would stay within its guarantee, and on apps of lower priority in its leaf if the leaf allows it.
class Reclaimer {
 public:
  using Prepare = std::function<std::vector<GangLimit>()>;

  Reclaimer(GangNodes& nodes, const Quotas& quotas) : nodes_{nodes}, ledger_{nodes.ledger()}, quotas_{quotas} {}

  /// Call it before the first plan, and whenever containers, nodes or queues have changed since the last.
  void look_again();
  /// `prepare` is called if the gang has a claim, before the nodes are looked at, and gives the gang's limits. From
  /// then on the placer must keep no room from the gang. The caller has to carry the plan out. For an app that is no
  /// gang, `gang` is one of its tasks, and only tasks of gangs are preempted for it.
  std::optional<Reclaim> plan(AppId app, const Gang& gang, const Prepare& prepare);
  void app_removed(AppId app) { stops_.erase(app); }

 private:
  /// The lowest queue from the leaf up, but for the root, that stays within its guarantee with the gang.
  [[nodiscard]] QueueId owed_queue(QueueId leaf, PartitionId partition, const Resources& size) const;
  /// The apps with containers, by leaf.
  const std::map<QueueId, std::vector<AppId>>& holders();
  std::optional<Reclaim> search(AppId app, const Gang& gang, std::vector<GangLimit> limits, QueueId owed,
                                const std::vector<AppId>& outranked);
  std::vector<AppId> outranked_by(AppId app);
  std::vector<reclaim::Victim> borrowers_outside(QueueId owed, AppId app, PartitionId partition, const Resources& size);
  [[nodiscard]] std::vector<reclaim::Victim> victims_for(AppId app, AppId holder, PartitionId partition) const;
  void count_stops(AppId app, const Reclaim& reclaim);

  GangNodes& nodes_;
  const Ledger& ledger_;
  const Quotas& quotas_;
  std::optional<std::map<QueueId, std::vector<AppId>>> holders_;
  /// Claims that are alike in leaf, user, priority and gang fail alike.
  std::set<std::tuple<QueueId, std::string, int, Gang>> failed_;
  /// How often each gang has stopped each other app, which is known by its index.
  std::map<AppId, std::map<std::uint32_t, int>> stops_;
};

}  // namespace fairway
