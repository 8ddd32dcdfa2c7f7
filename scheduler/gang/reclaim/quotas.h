#pragma once

#include "scheduler/cluster/ledger.h"

namespace fairway {

struct QueueConfig;

/// What reclaiming needs to know of a policy's queues. Their guarantees are in the ledger.
class Quotas {
 public:
  virtual ~Quotas() = default;

  /// By running containers.
  [[nodiscard]] virtual Resources held(QueueId queue, PartitionId partition) const = 0;
  /// Without the resource types that the policy does not count.
  [[nodiscard]] virtual Resources counted(const Resources& amounts) const { return amounts; }
  [[nodiscard]] virtual const QueueConfig& config(QueueId queue) const = 0;
  [[nodiscard]] virtual int priority(AppId app) const = 0;
  /// How long after its start a gang is safe from the claims of single tasks.
  [[nodiscard]] virtual Millis grace() const { return 0; }

  [[nodiscard]] bool is_within_guarantee(const Ledger& ledger, QueueId queue, PartitionId partition,
                                         const Resources& amounts) const {
    return counted(amounts).fits_in(ledger.queues()[queue].shares[partition].guaranteed);
  }
};

}  // namespace fairway
