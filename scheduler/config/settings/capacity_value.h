#pragma once

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace fairway {

/// What an amount of capacity counts. The resource is empty outside a vector; the unit is "w", "%" or empty.
struct AmountKind {
  std::string resource;
  std::string unit;
  auto operator<=>(const AmountKind&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// A capacity as it is written, for commands that change it: "40", "3w" or "[memory=40Gi,vcores=50%]".
/// Memory goes by the name "memory", in MiB.
using CapacityValue = std::map<AmountKind, double>;

/// Empty text has no amounts. Nothing for text that is no capacity.
std::optional<CapacityValue> parse_capacity(std::string_view text);
std::string spell_capacity(const CapacityValue& value);

}  // namespace fairway
