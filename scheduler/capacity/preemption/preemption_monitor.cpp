#include "scheduler/capacity/preemption/preemption_monitor.h"

namespace fairway::capacity {

std::unique_ptr<Monitor> make_preemption_monitor(State& state) {
  state.warn({{}, "preemption is not modelled"});
  return nullptr;
}

}  // namespace fairway::capacity
