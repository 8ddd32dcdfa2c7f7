#pragma once

#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "scheduler/hdrf/claims.h"

namespace fairway {

/// Under DRF a new app, which holds nothing, always goes first, so masters could fill a cluster and none would ever
/// get a task. The gate lets a master compete only while it leaves room for its app's tasks and, but for the first of
/// each leaf, while masters hold at most half of each maximum.
class MasterGate {
 public:
  MasterGate(const Ledger& ledger, const Claims& claims) : ledger_{ledger}, claims_{claims} {}

  void arrive(AppId app);
  /// Whether it waits, is through, or never arrived.
  void leave(AppId app);
  /// Lets one more app through, from the leaf whose masters hold least.
  std::optional<AppId> let_one_through();
  /// The maximums have changed.
  void look_again() { may_open_ = true; }
  [[nodiscard]] bool holds_back(AppId app) const { return entries_.contains(app) && !entries_.at(app).is_through; }
  [[nodiscard]] Reason explain(AppId app) const;

 private:
  using Place = std::pair<PartitionId, QueueId>;
  struct Entry {
    Place leaf;
    Resources master;
    Resources largest_task;
    bool is_through = false;
  };

  [[nodiscard]] Resources masters_in(PartitionId partition, QueueId queue) const;
  [[nodiscard]] std::optional<QueueId> limiting_queue(const Entry& entry) const;
  void charge(const Entry& entry, int sign);

  const Ledger& ledger_;
  const Claims& claims_;
  std::map<AppId, Entry> entries_;
  std::map<Place, std::deque<AppId>> lines_;
  std::map<Place, Resources> masters_;
  bool may_open_ = false;
};

}  // namespace fairway
