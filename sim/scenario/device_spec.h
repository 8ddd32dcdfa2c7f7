#pragma once

#include <cstdint>
#include <string>

namespace fairway {

/// A scenario event that concerns the GPUs of one node.
struct DeviceEvent {
  enum class Kind : std::uint8_t { kFailGpu, kFailStoreWrites, kRestartNode };
  Kind kind = Kind::kRestartNode;
  std::string node;
  int number = 0;  ///< The device that fails, or how many writes do.
};

}  // namespace fairway
