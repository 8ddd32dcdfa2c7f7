#pragma once

#include <span>

#include "scheduler/gang/reclaim/reclaimer.h"
#include "scheduler/hdrf/waiting_gangs.h"

namespace fairway {

/// Preemption by guarantees and priorities wherever a gang is involved, as claimant or as victim.
class QuotaClaims final : private Quotas {
 public:
  QuotaClaims(ContainerAllocator& allocator, const Claims& claims, WaitingGangs& gangs, const WeightedQueues& queues)
      : allocator_{allocator}, ledger_{allocator.ledger()}, claims_{claims}, gangs_{gangs}, queues_{queues} {}

  /// Starts the first of the claimants' gangs that can take room. Its victims should answer before the next does.
  bool start_one_gang(std::span<const AppId> claimants);
  /// Starts the tasks of apps without gangs that are owed room which gangs hold.
  void start_tasks(std::span<const AppId> claimants, Millis grace);

  void app_submitted(AppId app) { gang_apps_ += ledger_.app(app).submission->gang_size > 0 ? 1 : 0; }
  void app_removed(AppId app);

 private:
  [[nodiscard]] Resources held(QueueId queue, PartitionId partition) const override {
    return claims_.tree(partition).held_by_queue(queue);
  }
  [[nodiscard]] const QueueConfig& config(QueueId queue) const override { return queues_[queue]; }
  [[nodiscard]] int priority(AppId app) const override { return ledger_.app(app).submission->priority.value_or(0); }

  [[nodiscard]] Millis grace() const override { return grace_; }

  bool start(AppId app, const Gang& gang);

  ContainerAllocator& allocator_;
  const Ledger& ledger_;
  const Claims& claims_;
  WaitingGangs& gangs_;
  const WeightedQueues& queues_;
  Reclaimer reclaimer_{allocator_, *this};
  int gang_apps_ = 0;
  Millis grace_ = 0;
};

}  // namespace fairway
