#include "scheduler/capacity/reconfiguration.h"

namespace fairway::capacity {

std::optional<std::string> reconfigure(State& /*state*/, Monitors& /*monitors*/, const Properties& /*properties*/) {
  return "refreshes are not modelled";
}

}  // namespace fairway::capacity
