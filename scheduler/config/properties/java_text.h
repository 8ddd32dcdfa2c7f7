#pragma once

// Text and numbers as Java reads them, since Hadoop accepts "0x10" and "2.5f" and refuses "50%".

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fairway::java {

/// Without the spaces and control characters at either end.
std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);

/// Every part, but no empty ones at the end.
std::vector<std::string> split(std::string_view text, char separator);
/// The trimmed parts that are not empty.
std::vector<std::string> trimmed_parts(std::string_view text, char separator);

/// Decimal digits with an optional sign, and no spaces.
std::optional<std::int64_t> parse_long(std::string_view text);
std::optional<float> parse_float(std::string_view text);
std::optional<double> parse_double(std::string_view text);

}  // namespace fairway::java
