#pragma once

#include <cstdint>
#include <limits>

namespace fairway {

/// Simulated time, or a span of it, in whole milliseconds.
using Millis = std::int64_t;

/// Later than any run ends, and small enough that a few of them can be added.
inline constexpr Millis kForever = std::numeric_limits<Millis>::max() / 4;

}  // namespace fairway
