#pragma once

// Java's conversions of numbers. C++ leaves a cast of NaN or of too large a value undefined; Java saturates, and
// Hadoop's limits rely on that when a queue has no capacity.

#include <cstdint>
#include <limits>

namespace fairway {

template <class Integer>
constexpr Integer saturating_cast(double value) {
  constexpr Integer kLargest = std::numeric_limits<Integer>::max();
  constexpr Integer kSmallest = std::numeric_limits<Integer>::min();
  if (value > static_cast<double>(kSmallest) && value < static_cast<double>(kLargest)) {
    return static_cast<Integer>(value);
  }
  if (value > 0) return kLargest;
  return value < 0 ? kSmallest : 0;
}

constexpr std::int64_t java_long(double value) { return saturating_cast<std::int64_t>(value); }
constexpr std::int32_t java_int(double value) { return saturating_cast<std::int32_t>(value); }

}  // namespace fairway
