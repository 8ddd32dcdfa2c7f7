#pragma once

#include "scheduler/capacity/state/state.h"

namespace fairway::capacity {

/// Extra heartbeats at time 0, node after node and round after round, for the apps that are already running then.
class WarmStart {
 public:
  /// Stops after a heartbeat that starts a container. False once the rounds have ceased to start any.
  bool advance(State& state);

 private:
  std::size_t heartbeats_ = 0;
  std::size_t heartbeats_since_start_ = 0;
};

}  // namespace fairway::capacity
