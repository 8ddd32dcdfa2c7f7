#pragma once

#include <cstdint>

#include "scheduler/base/ids.h"
#include "scheduler/base/time.h"

namespace fairway {

/// Time for which a container was held, and for which its app has nothing to show.
struct Waste {
  enum class Kind : std::uint8_t {
    kIdle,       ///< It waited for the other members of its job, or for a slice of work.
    kPreempted,  ///< Work to be done again, since it, its master or another member was preempted.
    kFailed,     ///< The same, after the loss of a node or a device.
    kRestart,    ///< The app's `restart-cost`.
  };

  ContainerId container = kNoId;
  Kind kind = Kind::kIdle;
  Millis ms = 0;
};

}  // namespace fairway
