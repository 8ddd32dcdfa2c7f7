#pragma once

#include <cstdint>

#include "scheduler/cluster/ids.h"

namespace fairway {

/// What an observer is told of one GPU.
struct DeviceChange {
  enum class Kind : std::uint8_t {
    kGranted,
    kFreed,   ///< After the clean-up, so perhaps well after the end of the container.
    kFailed,  ///< It was freed first.
  };
  Kind kind = Kind::kGranted;
  NodeId node = 0;
  int device = 0;
  std::uint64_t serial = 0;       ///< Of the container, unless `kFailed`.
  ContainerId container = kNoId;  ///< Of `kGranted` only.
};

}  // namespace fairway
