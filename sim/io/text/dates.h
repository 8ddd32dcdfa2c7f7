#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scheduler/base/time.h"

namespace fairway {

/// No trace is this long (three years), so a time past it counts from 1970.
inline constexpr Millis kEarliestDate = 100'000'000'000;

struct Date {
  Millis since_1970 = 0;
  bool has_zone = false;  ///< Without one, the clock's reading is taken as it is.
};

/// Takes "2024-03-01", "2024/03/01 10:00" or "2024-03-01T10:00:00.250+01:00" from the front of `text`.
std::optional<Date> take_date(std::string_view& text);
/// The same, if nothing follows.
std::optional<Date> parse_date(std::string_view text);
/// "20240301", or with the hour, the minute and the second after it, from 2000 to 2099. As seconds or milliseconds
/// since 1970, such numbers would be dates that no record has.
std::optional<Millis> parse_compact_date(std::string_view text);

/// Whether the number counts days as a spreadsheet does, from 2000 to 2100, with more decimals than seconds would have.
bool is_spreadsheet_date(std::string_view text);
/// "2024-03-01 10:00:00.250"
std::string spell_date(Millis since_1970);

}  // namespace fairway
