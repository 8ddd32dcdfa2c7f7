#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "scheduler/cluster/explainable.h"
#include "sim/analysis/causes/what_if/holdings.h"
#include "sim/engine/observer.h"

namespace fairway {

/// More containers than any ask has.
inline constexpr std::int64_t kCountless = INT32_MAX;

/// How many containers of this size the room holds.
std::int64_t slots_in(const Resources& room, const Resources& size);
/// The stage that is served first among those with an unmet ask; the master's if there is none.
StageIndex first_unmet_stage(const App& app);

/// The siblings above two different leaves, by their places in a list in which a parent comes before its children.
template <class Queues, class Place>
std::pair<Place, Place> where_paths_part(const Queues& queues, Place left, Place right) {
  while (queues[left].parent != queues[right].parent) {
    if (queues[left].parent > queues[right].parent) {
      left = queues[left].parent;
    } else {
      right = queues[right].parent;
    }
  }
  return {left, right};
}

/// What an app asks for. One that is not admitted bids with its first tasks, since a master alone would not end its
/// wait.
struct Bid : Contender {
  std::int64_t wanted = 0;
  bool is_gang = false;  ///< They start together or not at all.
};

/// The competition for room at one instant, under any policy. It remembers its answers, so it serves one state only.
/// In every amount that it gives, the types that the policy does not count are zero.
class Contest {
 public:
  /// `policy` is null for one that tells nothing of its rules.
  Contest(const RunView& run, const Holdings& holdings, const Explainable* policy)
      : run_{run},
        ledger_{run.ledger()},
        holdings_{holdings},
        policy_{policy},
        types_{ledger_.types().size()},
        counts_only_memory_{policy != nullptr && policy->counts_only_memory()} {}

  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  [[nodiscard]] const Holdings& holdings() const { return holdings_; }
  [[nodiscard]] const Explainable* policy() const { return policy_; }

  const Bid& bid(AppId app);
  /// The leaves that hold more than their guarantee, furthest above it first.
  const std::vector<QueueId>& borrowers(PartitionId partition);

  [[nodiscard]] Resources counted(const Resources& amounts) const {
    return counts_only_memory_ ? Resources::of(amounts.memory_mib(), 0) : amounts;
  }
  /// The largest fraction of the cluster that this is of any type.
  [[nodiscard]] double share(const Resources& amounts) const;
  [[nodiscard]] Resources held(QueueId queue, PartitionId partition) const {
    return counted(holdings_.of_queue(queue, partition));
  }
  [[nodiscard]] Resources guaranteed(QueueId queue, PartitionId partition) const {
    return counted(ledger_.queues()[queue].shares[partition].guaranteed);
  }
  /// Negative in the types in which it is below its guarantee.
  [[nodiscard]] Resources excess(QueueId queue, PartitionId partition) const {
    return held(queue, partition) - guaranteed(queue, partition);
  }
  [[nodiscard]] Resources free(PartitionId partition) const {
    return counted(ledger_.partitions()[partition].total) - held(kRootQueue, partition);
  }
  [[nodiscard]] int priority(QueueId queue) const { return policy_ != nullptr ? policy_->queue_priority(queue) : 0; }

  /// Counts the nodes, containers and apps looked at, so that a caller can bound its cost.
  std::int64_t work = 0;

 private:
  const RunView& run_;
  const Ledger& ledger_;
  const Holdings& holdings_;
  const Explainable* policy_;
  std::size_t types_;
  bool counts_only_memory_;
  std::map<AppId, Bid> bids_;
  std::map<PartitionId, std::vector<QueueId>> borrowers_;
};

}  // namespace fairway
