#pragma once

#include <algorithm>

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// How long work takes at a slowdown in thousandths.
inline Millis slowed(Millis work, int slowdown) {
  if (work >= kForever / slowdown * Slowdown::kNone) return slowdown == Slowdown::kNone ? work : kForever;
  return work / Slowdown::kNone * slowdown + work % Slowdown::kNone * slowdown / Slowdown::kNone;
}

/// How far a task has come, or all the members of a rendezvous, which advance as one.
struct TaskProgress {
  Millis saved_ms = 0;    ///< Work at full speed, by checkpoints, before the present run.
  Millis restart_ms = 0;  ///< What the present run spends before it works.
  Millis began = 0;
  int slowdown = Slowdown::kNone;  ///< Of the present run.

  [[nodiscard]] Millis due(Millis duration) const {
    if (duration >= kForever) return kForever;
    return std::min(kForever, began + restart_ms + slowed(std::max<Millis>(1, duration - saved_ms), slowdown));
  }
  [[nodiscard]] Millis spent_restarting(Millis now) const { return std::min(now - began, restart_ms); }
  [[nodiscard]] Millis worked(Millis now) const { return now - began - spent_restarting(now); }
  /// The time since the last checkpoint.
  [[nodiscard]] Millis unsaved(Millis now, const AppSpec& app) const {
    return app.checkpoint > 0 ? worked(now) % app.checkpoint : worked(now);
  }

  /// Falls back to the last checkpoint, and returns the time that this loses.
  Millis roll_back(Millis now, const AppSpec& app) {
    const Millis lost = unsaved(now, app);
    const Millis kept = worked(now) - lost;
    saved_ms += kept / slowdown * Slowdown::kNone + kept % slowdown * Slowdown::kNone / slowdown;
    restart_ms = app.restart_cost;
    return lost;
  }
};

/// What a container is working on.
struct WorkUnderWay {
  Millis since = kForever;  ///< Without a setback. `kForever` if it is idle, or its work has no end.
  Millis unsaved_ms = 0;
};

}  // namespace fairway
