#pragma once

#include <optional>

#include "scheduler/base/ids.h"
#include "scheduler/base/time.h"

namespace fairway {

/// What changes to the tree need to know of the apps in it. A queue that the scheduler has not seen yet has none.
class QueueLoad {
 public:
  virtual ~QueueLoad() = default;
  /// In the queue or below it.
  [[nodiscard]] virtual int app_count(QueueId queue) const = 0;
  /// When the oldest app of the leaf came, of those that `max-parallel-apps` does not hold back.
  [[nodiscard]] virtual std::optional<Millis> oldest_submission(QueueId leaf) const = 0;
};

}  // namespace fairway
