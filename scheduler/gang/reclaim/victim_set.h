#pragma once

#include <map>
#include <span>
#include <vector>

#include "scheduler/gang/reclaim/quotas.h"
#include "scheduler/gang/reclaim/victims.h"

namespace fairway::reclaim {

/// Victims that are preempted on trial for one gang. Their room is free on the placer while they are in the set.
class VictimSet {
 public:
  VictimSet(GangNodes& nodes, const Quotas& quotas, const Gang& gang, std::span<const GangLimit> limits);

  /// Whether no app would shrink too far, and the victims could go in an order in which each goes while its queue is
  /// still above its guarantee.
  [[nodiscard]] bool may_add(const Victim& victim) const;
  void add(const Victim& victim);
  void remove(const Victim& victim);
  /// Removes the latest.
  void shrink_to(std::size_t size);

  [[nodiscard]] const std::vector<const Victim*>& members() const { return members_; }
  [[nodiscard]] bool contains(ContainerId id) const { return id < times_chosen_.size() && times_chosen_[id] > 0; }
  /// In order of allocation, but masters last.
  [[nodiscard]] std::vector<ContainerId> containers() const;
  [[nodiscard]] Loss loss() const;

  [[nodiscard]] bool is_within_limits() const;
  [[nodiscard]] bool relieves_a_limit(const Victim& victim) const;
  bool lets_gang_start();

 private:
  /// `sign` is 1 for a container that leaves, and -1 for one that returns.
  void account(ContainerId id, int sign);
  [[nodiscard]] bool is_charged_here(ContainerId id) const;

  GangNodes& nodes_;
  const Ledger& ledger_;
  const Quotas& quotas_;
  const Gang& gang_;
  PartitionId partition_;
  std::span<const GangLimit> limits_;

  std::vector<const Victim*> members_;
  std::vector<int> times_chosen_;  ///< By container.
  std::map<AppId, int> tasks_shed_;
  std::vector<Resources> given_back_;  ///< By queue.
  std::vector<Resources> used_;        ///< By limit.
  Resources shortfall_;                ///< The gang's size less all free room, in the placer's units.
};

}  // namespace fairway::reclaim
