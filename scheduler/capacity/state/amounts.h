#pragma once

// Nearly every scenario has only memory, vcores and GPUs, and the rules run much faster on three numbers than on eight.
// So this policy is compiled twice: as it stands, and by cmake/AllTypes.cmake for scenarios with further types.

#include "scheduler/resource/calculator.h"
#include "scheduler/resource/cluster_calculator.h"
#include "scheduler/resource/resources.h"

#ifdef FAIRWAY_ALL_TYPES
// Every later `namespace fairway::capacity` opens this one, so the two copies share no symbol.
namespace fairway {
inline namespace all_types {
namespace capacity {
inline constexpr std::size_t kWidth = kMaxResourceTypes;
}  // namespace capacity
}  // namespace all_types
}  // namespace fairway
#else
namespace fairway::capacity {
inline constexpr std::size_t kWidth = kUsualResourceTypes;
}  // namespace fairway::capacity
#endif

namespace fairway::capacity {

using Amounts = BasicResources<kWidth>;
using AmountCalculator = BasicCalculator<kWidth>;

}  // namespace fairway::capacity
