#pragma once

#include <cstdint>

#include "scheduler/base/ids.h"

namespace fairway {

/// What an observer is told of one GPU.
struct DeviceChange {
  enum class Kind : std::uint8_t {
    kGranted,
    kFreed,   ///< Its last container has ended and been cleaned up.
    kFailed,  ///< It was freed first.
  };
  Kind kind = Kind::kGranted;
  NodeId node = 0;
  int device = 0;
  ContainerId container = kNoId;  ///< Of `kGranted` only.
};

}  // namespace fairway
