#pragma once

#include <cstdint>

namespace fairway {

/// In order of joining. A node that is lost and returns has a new one.
using NodeId = std::uint32_t;
/// A node name or a rack name, interned.
using HostId = std::uint32_t;
using RackId = std::uint32_t;
/// Slots, which are reused once their app or container has ended.
using AppId = std::uint32_t;
using ContainerId = std::uint32_t;
/// Never reused; the root is 0.
using QueueId = std::uint32_t;
/// The nodes that share one label; unlabelled nodes are partition 0.
using PartitionId = std::uint32_t;
/// A stage's place in its app.
using StageIndex = std::int32_t;

inline constexpr std::uint32_t kNoId = UINT32_MAX;
inline constexpr QueueId kRootQueue = 0;
inline constexpr PartitionId kDefaultPartition = 0;
inline constexpr StageIndex kMasterStage = -1;

}  // namespace fairway
