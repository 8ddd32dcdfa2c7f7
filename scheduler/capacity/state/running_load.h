#pragma once

#include <algorithm>
#include <optional>

#include "scheduler/capacity/state/state.h"
#include "scheduler/config/queues/queue_load.h"

namespace fairway::capacity {

/// The running queues' apps, as changes to the tree see them.
class RunningLoad final : public QueueLoad {
 public:
  explicit RunningLoad(const State& state) : state_{state} {}

  [[nodiscard]] int app_count(QueueId queue) const override {
    return queue < state_.queues.size() ? state_.queues[queue].apps : 0;
  }

  [[nodiscard]] std::optional<Millis> oldest_submission(QueueId leaf) const override {
    if (app_count(leaf) == 0) return {};
    Millis oldest = kForever;
    const Leaf& apps = *state_.queues[leaf].leaf;
    for (const AppState* app : apps.admitted) oldest = std::min(oldest, state_.ledger.app(app->id).submitted);
    for (const AppState* app : apps.waiting) oldest = std::min(oldest, state_.ledger.app(app->id).submitted);
    return oldest < kForever ? std::optional{oldest} : std::nullopt;
  }

 private:
  const State& state_;
};

}  // namespace fairway::capacity
