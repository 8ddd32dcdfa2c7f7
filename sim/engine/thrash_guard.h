#pragma once

#include <cstdint>

#include "scheduler/cluster/ledger.h"
#include "sim/engine/live_apps.h"

namespace fairway {

/// Notices a run in which preemption goes on for ever and no work gets done.
class ThrashGuard {
 public:
  ThrashGuard(const Ledger& ledger, const LiveApps& apps) : ledger_{ledger}, apps_{apps} {}

  void note_preemption() { ++preemptions_; }
  /// Whether to look now. `is_thrashing` has to follow.
  [[nodiscard]] bool is_due() const { return preemptions_ >= window_; }
  /// Over a window long enough to replace every container many times: no work was saved, and nothing that is bound to
  /// end has survived. If not, a new window begins.
  bool is_thrashing();
  /// Of the present window.
  [[nodiscard]] std::int64_t preemptions() const { return preemptions_; }
  [[nodiscard]] Millis since() const { return since_; }

 private:
  const Ledger& ledger_;
  const LiveApps& apps_;
  std::int64_t preemptions_ = 0;
  std::int64_t window_ = 1;
  std::int64_t progress_ = -1;
  Millis since_ = 0;
};

}  // namespace fairway
