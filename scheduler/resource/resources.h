#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace fairway {

inline constexpr std::size_t kMemory = 0;  ///< In MiB.
inline constexpr std::size_t kVcores = 1;
inline constexpr std::size_t kGpus = 2;
inline constexpr std::size_t kUsualResourceTypes = kGpus + 1;
inline constexpr std::size_t kMaxResourceTypes = 8;

/// An amount of each of the first `kTypes` resource types. The number is fixed so that the compiler unrolls every
/// operation. Fewer than all are only for a scenario that has no others, so converting between two sizes loses nothing.
template <std::size_t kTypes>
struct BasicResources {
  std::array<std::int64_t, kTypes> amounts{};

  static constexpr BasicResources of(std::int64_t memory_mib, std::int64_t vcores, std::int64_t gpus = 0) {
    return {{memory_mib, vcores, gpus}};
  }

  template <std::size_t kOtherTypes>
  constexpr operator BasicResources<kOtherTypes>() const {
    BasicResources<kOtherTypes> other;
    for (std::size_t type = 0; type < std::min(kTypes, kOtherTypes); ++type) other[type] = amounts[type];
    return other;
  }

  constexpr std::int64_t& operator[](std::size_t type) { return amounts[type]; }
  constexpr std::int64_t operator[](std::size_t type) const { return amounts[type]; }
  [[nodiscard]] constexpr std::int64_t memory_mib() const { return amounts[kMemory]; }
  [[nodiscard]] constexpr std::int64_t vcores() const { return amounts[kVcores]; }
  [[nodiscard]] constexpr std::int64_t gpus() const { return amounts[kGpus]; }

  constexpr BasicResources& operator+=(const BasicResources& other) {
    for (std::size_t type = 0; type < kTypes; ++type) amounts[type] += other[type];
    return *this;
  }
  constexpr BasicResources& operator-=(const BasicResources& other) {
    for (std::size_t type = 0; type < kTypes; ++type) amounts[type] -= other[type];
    return *this;
  }
  constexpr BasicResources operator+(const BasicResources& other) const { return BasicResources{*this} += other; }
  constexpr BasicResources operator-(const BasicResources& other) const { return BasicResources{*this} -= other; }
  friend constexpr BasicResources operator*(BasicResources each, std::int64_t count) {
    for (std::int64_t& amount : each.amounts) amount *= count;
    return each;
  }
  friend constexpr bool operator==(const BasicResources& left, const BasicResources& right) {
    std::int64_t difference = 0;
    for (std::size_t type = 0; type < kTypes; ++type) difference |= left[type] ^ right[type];
    return difference == 0;
  }

  [[nodiscard]] constexpr bool is_zero() const { return *this == BasicResources{}; }

  /// True when no type exceeds its amount in `room`.
  [[nodiscard]] constexpr bool fits_in(const BasicResources& room) const {
    std::int64_t signs = 0;
    for (std::size_t type = 0; type < kTypes; ++type) signs |= room[type] - amounts[type];
    return signs >= 0;
  }

  friend constexpr BasicResources each_min(BasicResources left, const BasicResources& right) {
    for (std::size_t type = 0; type < kTypes; ++type) left[type] = right[type] < left[type] ? right[type] : left[type];
    return left;
  }
  friend constexpr BasicResources each_max(BasicResources left, const BasicResources& right) {
    for (std::size_t type = 0; type < kTypes; ++type) left[type] = right[type] > left[type] ? right[type] : left[type];
    return left;
  }
};

using Resources = BasicResources<kMaxResourceTypes>;

// So that a program can name these two, and pass them to an algorithm.
constexpr Resources each_min(Resources left, const Resources& right);
constexpr Resources each_max(Resources left, const Resources& right);

}  // namespace fairway
