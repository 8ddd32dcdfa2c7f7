#pragma once

#include <array>
#include <cstdint>

#include "scheduler/resource/resource_types.h"

namespace fairway {

using TypeOrder = std::array<std::uint8_t, kMaxResourceTypes>;

/// After memory and vcores, Hadoop numbers the types in the order of a hash table of their names.
TypeOrder types_in_hadoops_order(const ResourceTypes& types);

}  // namespace fairway
