#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "scheduler/cluster/cause.h"

namespace fairway {

/// What a policy may offer beside `Policy::explain` to an observer that follows waits through a whole run.
class Explainable {
 public:
  virtual ~Explainable() = default;

  /// As `explain` for each of these apps, which have unmet asks, but with no detail and with the work shared.
  [[nodiscard]] virtual std::vector<Reason> causes_of(std::span<const AppId> apps) const = 0;

  /// `watcher` is called after each step that may change a cause although no container starts or ends, such as a
  /// node being reserved. The engine does not hear of those.
  void watch_quiet_changes(std::function<void()> watcher) const { watchers_.push_back(std::move(watcher)); }

 protected:
  [[nodiscard]] bool is_watched() const { return !watchers_.empty(); }
  void tell_watchers() const {
    for (const auto& watcher : watchers_) watcher();
  }

 private:
  // Mutable, because observers get no policy that they could change.
  mutable std::vector<std::function<void()>> watchers_;
};

}  // namespace fairway
