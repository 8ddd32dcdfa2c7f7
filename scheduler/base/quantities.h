#pragma once

// Amounts as people type them. Each parser ignores letter case and surrounding blanks, and gives nothing for text that
// is malformed, negative or too large.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scheduler/base/time.h"

namespace fairway {

/// "90" (seconds), "250ms", "15min", "1h30m", "2 days", "1:30:00", "forever". Rounds to the millisecond.
std::optional<Millis> parse_time(std::string_view text);
/// "4096" (MiB), "4g", "4GB", "1.5Gi", "48 GiB". All units are powers of 1,024, as in YARN. Rounds up to the MiB.
std::optional<std::int64_t> parse_memory_mib(std::string_view text);
/// "0.25" or "25%".
std::optional<double> parse_fraction(std::string_view text);
/// A plain number times `scale`, if that is whole: "0.5" with a scale of 1,000 is 500.
std::optional<std::int64_t> parse_scaled(std::string_view text, std::int64_t scale);
/// A whole number, which may be negative or grouped as in "10_000".
std::optional<std::int64_t> parse_whole(std::string_view text);

/// The short exact spellings that the parsers read back: "90s", "2h", "1.25s"; "512Mi", "4Gi".
std::string spell_time(Millis time);
std::string spell_memory(std::int64_t memory_mib);

}  // namespace fairway
