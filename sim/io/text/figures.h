#pragma once

// Numbers as people read them.

#include <cstdint>
#include <string>
#include <string_view>

#include "scheduler/base/time.h"

namespace fairway {

/// Rounded to two units: "250ms", "4.5s", "12m 40s", "3h 5m", "2d 1h", "forever".
std::string describe_time(Millis time);
/// To the millisecond: "12m 40.25s".
std::string describe_time_exactly(Millis time);
/// "0%", "0.4%", "37%".
std::string describe_percent(double fraction);
/// "18,800,000".
std::string describe_count(std::int64_t count);
/// "1 app", "1,200 apps".
std::string count_of(std::int64_t count, std::string_view noun);

}  // namespace fairway
