#pragma once

#include <cstdint>

#ifdef FAIRWAY_DISTINCT_IDS
#include "scheduler/base/distinct_id.h"
#endif

namespace fairway {

// FAIRWAY_DISTINCT_IDS gives each kind of id a type of its own, so that one in place of another does not compile.
// The installed library has plain numbers, which is what programs written against it expect.
#ifndef FAIRWAY_DISTINCT_IDS
template <class Kind>
using Id = std::uint32_t;
inline constexpr std::uint32_t kNoId = UINT32_MAX;
#endif

/// In order of joining. A node that is lost and returns has a new one.
using NodeId = Id<struct NodeIdKind>;
/// A node name or a rack name, interned.
using HostId = Id<struct HostIdKind>;
using RackId = Id<struct RackIdKind>;
/// Slots, which are reused once their app or container has ended.
using AppId = Id<struct AppIdKind>;
using ContainerId = Id<struct ContainerIdKind>;
/// Never reused; the root is 0.
using QueueId = Id<struct QueueIdKind>;
/// The nodes that share one label; unlabelled nodes are partition 0.
using PartitionId = Id<struct PartitionIdKind>;
/// A stage's place in its app.
using StageIndex = std::int32_t;

inline constexpr QueueId kRootQueue = 0;
inline constexpr PartitionId kDefaultPartition = 0;
inline constexpr StageIndex kMasterStage = -1;

}  // namespace fairway
