#pragma once

// Ids that cannot be mixed up. See ids.h.

#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>

namespace fairway {

/// The absent id of any kind.
struct NoId {
  [[gnu::always_inline]] constexpr operator std::uint32_t() const { return UINT32_MAX; }
};
inline constexpr NoId kNoId;

/// It comes from a number and serves as one, but never as an id of another kind.
template <class Kind>
class Id {
 public:
  Id() = default;
  [[gnu::always_inline]] constexpr Id(std::integral auto number) : number_{static_cast<std::uint32_t>(number)} {}
  [[gnu::always_inline]] constexpr Id(NoId none) : number_{none} {}
  [[gnu::always_inline]] constexpr operator std::uint32_t() const { return number_; }

  constexpr Id& operator++() { return *this = number_ + 1; }
  constexpr Id& operator--() { return *this = number_ - 1; }
  constexpr Id operator++(int) { return number_++; }
  constexpr Id operator--(int) { return number_--; }

 private:
  std::uint32_t number_;
};

template <class Kind, class Other>
concept AnotherKind = !std::same_as<Kind, Other>;

template <class Kind, AnotherKind<Kind> Other>
bool operator==(Id<Kind>, Id<Other>) = delete;
template <class Kind, AnotherKind<Kind> Other>
std::strong_ordering operator<=>(Id<Kind>, Id<Other>) = delete;

}  // namespace fairway

template <class Kind>
struct std::hash<fairway::Id<Kind>> : std::hash<std::uint32_t> {};
