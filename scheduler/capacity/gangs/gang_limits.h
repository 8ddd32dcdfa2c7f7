#pragma once

#include <span>
#include <string>
#include <vector>

#include "scheduler/capacity/gangs/node_copy.h"

namespace fairway::capacity {

/// One limit that a whole gang must keep to: the maximum of a queue, or the most that its user may hold in the leaf.
struct CapacityLimit {
  const Queue* queue = nullptr;
  const User* user = nullptr;  ///< Null for the queue's maximum.
  PartitionId partition = kDefaultPartition;
  float user_limit_factor = 0;  ///< Of a user's limit.
  Amounts most;
  Amounts gang;
  /// Hadoop checks a user's limit before it adds a container, so the last member may cross it.
  Amounts last_member;

  [[nodiscard]] const Amounts& used() const {
    return user != nullptr ? user->accounts[partition].used : queue->accounts[partition].used;
  }
  /// Whether the app's containers in that partition count against it.
  [[nodiscard]] bool covers(const AppState& app, PartitionId where) const;
  [[nodiscard]] bool admits_gang_beside(const State& state, const Amounts& others) const;
  /// For the rules that all policies share. It refers to this limit.
  [[nodiscard]] GangLimit for_gang(const State& state, const AppState& app) const;
  /// Such as "the maximum of root.ml is 64 GiB, 16 GPUs".
  [[nodiscard]] std::string describe(const State& state) const;
};

/// The maximums from the leaf up, and then the user's limit. It leaves out `minimum-user-limit-percent`, under which
/// two users' gangs could keep each other out for ever.
std::vector<CapacityLimit> limits_of_gang(const State& state, const AppState& app, std::span<const GangAsk> asks);

}  // namespace fairway::capacity
