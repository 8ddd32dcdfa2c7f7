#include "sim/io/text/kubernetes_quantity.h"

#include <algorithm>
#include <charconv>

namespace fairway {
namespace {

constexpr Nanos kLargest = Nanos{INT64_MAX} * kNanosPerUnit;
/// Times the largest binary suffix, this still fits.
constexpr Nanos kMostDigits = Nanos{UINT64_MAX};

struct Scale {
  int power_of_two = 0;
  int power_of_ten = 0;
};

std::optional<Scale> parse_suffix(std::string_view suffix) {
  constexpr std::string_view kBinary = "KMGTPE";
  constexpr std::string_view kSmall = "mun";
  constexpr std::string_view kLarge = "kMGTPE";
  const auto step = [&](std::string_view letters) { return static_cast<int>(letters.find(suffix[0]) + 1); };
  if (suffix.empty()) return Scale{};
  if (suffix.size() == 1 && step(kSmall) > 0) return Scale{0, -3 * step(kSmall)};
  if (suffix.size() == 1 && step(kLarge) > 0) return Scale{0, 3 * step(kLarge)};
  if (suffix.substr(1) == "i" && step(kBinary) > 0) return Scale{10 * step(kBinary), 0};
  if (suffix[0] != 'e' && suffix[0] != 'E') return {};
  suffix.remove_prefix(suffix.substr(1, 1) == "+" ? 2 : 1);
  std::int16_t exponent = 0;
  const auto [end, error] = std::from_chars(suffix.data(), suffix.data() + suffix.size(), exponent);
  if (error != std::errc{} || end != suffix.data() + suffix.size()) return {};
  return Scale{0, exponent};
}

}  // namespace

std::optional<Nanos> parse_quantity(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  const std::optional<Scale> scale = parse_suffix(text.substr(number.size()));
  const auto points = std::ranges::count(number, '.');
  if (!scale || points > 1 || std::ssize(number) == points) return {};

  Nanos value = 0;
  for (const char digit : number) {
    if (digit != '.') value = value * 10 + (digit - '0');
    if (value > kMostDigits) return {};
  }
  value <<= scale->power_of_two;
  std::int64_t power = scale->power_of_ten + 9;
  if (points == 1) power -= std::ssize(number.substr(number.find('.') + 1));
  for (; power > 0 && value != 0 && value < kLargest; --power) value *= 10;
  for (; power < 0 && value > 1; ++power) value = (value + 9) / 10;
  value = std::min(value, kLargest);
  return is_negative ? -value : value;
}

}  // namespace fairway
