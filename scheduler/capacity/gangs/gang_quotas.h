#pragma once

#include "scheduler/capacity/gangs/node_copy.h"
#include "scheduler/gang/reclaim/quotas.h"

namespace fairway::capacity {

class GangQuotas final : public Quotas {
 public:
  GangQuotas(const State& state, const NodeCopy& nodes) : state_{state}, nodes_{nodes} {}

  [[nodiscard]] Resources held(QueueId queue, PartitionId partition) const override {
    const QueueAccount& account = state_.queues[queue].accounts[partition];
    return account.used - account.reserved;
  }
  [[nodiscard]] Resources counted(const Resources& amounts) const override { return nodes_.counted(amounts); }
  [[nodiscard]] const QueueConfig& config(QueueId queue) const override { return *state_.queues[queue].config; }
  [[nodiscard]] int priority(AppId app) const override { return state_.apps[app]->priority; }

 private:
  const State& state_;
  const NodeCopy& nodes_;
};

}  // namespace fairway::capacity
