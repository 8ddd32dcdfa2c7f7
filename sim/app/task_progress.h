#pragma once

#include <algorithm>

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// How far a task has come, or all the members of a rendezvous, which advance as one.
struct TaskProgress {
  Millis saved_ms = 0;    ///< By checkpoints, before the present run.
  Millis restart_ms = 0;  ///< What the present run spends before it works.
  Millis began = 0;

  [[nodiscard]] Millis due(Millis duration) const {
    return duration >= kForever ? kForever
                                : std::min(kForever, began + restart_ms + std::max<Millis>(1, duration - saved_ms));
  }
  [[nodiscard]] Millis spent_restarting(Millis now) const { return std::min(now - began, restart_ms); }

  /// Falls back to the last checkpoint, and returns the work that this loses.
  Millis roll_back(Millis now, const AppSpec& app) {
    const Millis worked = now - began - spent_restarting(now);
    const Millis lost = app.checkpoint > 0 ? worked % app.checkpoint : worked;
    saved_ms += worked - lost;
    restart_ms = app.restart_cost;
    return lost;
  }
};

}  // namespace fairway
