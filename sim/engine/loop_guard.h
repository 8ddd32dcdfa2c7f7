#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "scheduler/cluster/ledger.h"
#include "sim/engine/live_apps.h"

namespace fairway {

/// Notices a run that only repeats itself: containers start and are taken away for ever, and no work gets done.
/// It looks at windows of so many lost containers that each running one could have been replaced many times.
class LoopGuard {
 public:
  LoopGuard(const Ledger& ledger, const LiveApps& apps) : ledger_{ledger}, apps_{apps} {}

  void container_ended(ContainerId id);
  /// Whether the window is full. `is_looping` has to follow.
  [[nodiscard]] bool is_due() const { return losses_ >= window_; }
  /// Whether no work was saved in the window, and nothing that was under way before it is still bound to end. If the
  /// scenario has more in store, only a loop in which time stands still counts. If not, a new window begins.
  bool is_looping(bool has_more_in_store);
  /// Who loses containers how often, and who waits meanwhile.
  [[nodiscard]] std::string describe_loop() const;

 private:
  struct Losses {
    std::string app;
    std::int64_t containers = 0;
    std::int64_t times = 0;  ///< In different milliseconds.
    Millis first = 0;
    Millis last = -1;
    bool are_preempted = true;
  };

  const Ledger& ledger_;
  const LiveApps& apps_;
  std::int64_t losses_ = 0;
  std::map<std::uint32_t, Losses> by_app_;  ///< By index.
  std::int64_t window_ = 1;
  std::int64_t progress_ = -1;
  Millis since_ = 0;
};

}  // namespace fairway
