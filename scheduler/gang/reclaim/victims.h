#pragma once

// The ways in which one app can give room back.

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "scheduler/gang/gang_nodes.h"

namespace fairway::reclaim {

/// From the mildest up.
enum class Harm : std::uint8_t { kShrinks, kStops, kLosesMaster };

/// What preempting some victims costs. Work is in milliseconds of the whole partition.
struct Loss {
  /// Of the victim that is the last resort: its harm, whether its queue is within its guarantee of all that is scarce,
  /// and its priority where that protects it.
  std::tuple<Harm, bool, int> rank{Harm::kShrinks, false, INT32_MIN};
  double stopped_work = 0;
  double shrunk_work = 0;

  friend Loss operator+(const Loss& left, const Loss& right) {
    return {std::max(left.rank, right.rank), left.stopped_work + right.stopped_work,
            left.shrunk_work + right.shrunk_work};
  }
  friend Loss operator*(const Loss& loss, double factor) {
    return {loss.rank, loss.stopped_work * factor, loss.shrunk_work * factor};
  }
  friend bool operator<(const Loss& left, const Loss& right) {
    return std::tie(left.rank, left.stopped_work, left.shrunk_work) <
           std::tie(right.rank, right.stopped_work, right.shrunk_work);
  }
};

/// Containers that are preempted together or not at all. The victims of one app may overlap.
struct Victim {
  AppId app = kNoId;
  std::vector<ContainerId> containers;  ///< A master comes last.
  Loss loss;
  double share = 0;  ///< Of the partition.
  /// What it is charged in the partition, less the tasks that its app could give up without stopping.
  Resources essential;
  int spare_tasks = 0;  ///< Of one that only shrinks its app: how many such the app can lose.
  /// The queues that must be above their guarantees for it to go.
  std::vector<QueueId> borrowers;

  [[nodiscard]] Harm harm() const { return std::get<Harm>(loss.rank); }
};

/// The part of the partition that a size takes: of its GPUs, or without any, of its fullest resource.
double share_of(const Ledger& ledger, PartitionId partition, const Resources& size);

/// Those that free room in the partition, with only the harm of their rank filled in, and no borrowers.
std::vector<Victim> victims_of(const GangNodes& nodes, AppId app, PartitionId partition);

}  // namespace fairway::reclaim
