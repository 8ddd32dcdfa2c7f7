#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fairway {

inline constexpr std::size_t kMemory = 0;  ///< In MiB.
inline constexpr std::size_t kVcores = 1;
inline constexpr std::size_t kGpus = 2;
inline constexpr std::size_t kMaxResourceTypes = 8;

/// An amount of each resource type. The width is fixed so that the compiler vectorises every operation.
struct Resources {
  std::array<std::int64_t, kMaxResourceTypes> amounts{};

  static constexpr Resources of(std::int64_t memory_mib, std::int64_t vcores, std::int64_t gpus = 0) {
    return {{memory_mib, vcores, gpus}};
  }

  constexpr std::int64_t& operator[](std::size_t type) { return amounts[type]; }
  constexpr std::int64_t operator[](std::size_t type) const { return amounts[type]; }
  [[nodiscard]] constexpr std::int64_t memory_mib() const { return amounts[kMemory]; }
  [[nodiscard]] constexpr std::int64_t vcores() const { return amounts[kVcores]; }
  [[nodiscard]] constexpr std::int64_t gpus() const { return amounts[kGpus]; }

  constexpr Resources& operator+=(const Resources& other) {
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) amounts[type] += other[type];
    return *this;
  }
  constexpr Resources& operator-=(const Resources& other) {
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) amounts[type] -= other[type];
    return *this;
  }
  friend constexpr Resources operator+(Resources left, const Resources& right) { return left += right; }
  friend constexpr Resources operator-(Resources left, const Resources& right) { return left -= right; }
  friend constexpr Resources operator*(Resources each, std::int64_t count) {
    for (std::int64_t& amount : each.amounts) amount *= count;
    return each;
  }
  friend constexpr bool operator==(const Resources& left, const Resources& right) {
    std::int64_t difference = 0;
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) difference |= left[type] ^ right[type];
    return difference == 0;
  }

  [[nodiscard]] constexpr bool is_zero() const { return *this == Resources{}; }

  /// True when no type exceeds its amount in `room`.
  [[nodiscard]] constexpr bool fits_in(const Resources& room) const {
    std::int64_t signs = 0;
    for (std::size_t type = 0; type < kMaxResourceTypes; ++type) signs |= room[type] - amounts[type];
    return signs >= 0;
  }
};

constexpr Resources each_min(Resources left, const Resources& right) {
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (right[type] < left[type]) left[type] = right[type];
  }
  return left;
}

constexpr Resources each_max(Resources left, const Resources& right) {
  for (std::size_t type = 0; type < kMaxResourceTypes; ++type) {
    if (right[type] > left[type]) left[type] = right[type];
  }
  return left;
}

}  // namespace fairway
