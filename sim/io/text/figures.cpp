#include "sim/io/text/figures.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "scheduler/base/time_units.h"

namespace fairway {
namespace {

Millis rounding_step(Millis time) {
  if (time >= kDay) return kHour;
  if (time >= kHour) return kMinute;
  if (time >= kMinute) return kSecond;
  return time >= kSecond ? kSecond / 10 : 1;
}

}  // namespace

std::string describe_time(Millis time) {
  if (time < 0) return "-" + describe_time(-time);
  const Millis step = rounding_step(time);
  return describe_time_exactly(time >= kForever ? time : (time + step / 2) / step * step);
}

std::string describe_time_exactly(Millis time) {
  if (time >= kForever) return "forever";
  if (time > 0 && time < kSecond) return fmt::format("{}ms", time);
  std::string text;
  for (const auto& [unit, letter] : {std::pair{kDay, 'd'}, std::pair{kHour, 'h'}, std::pair{kMinute, 'm'}}) {
    if (time >= unit) text += fmt::format("{}{} ", time / unit, letter);
    time %= unit;
  }
  if (time != 0 || text.empty()) return text + fmt::format("{}s", static_cast<double>(time) / kSecond);
  text.pop_back();
  return text;
}

std::string describe_percent(double fraction) {
  const double percent = fraction * 100;
  if (percent > 0 && percent < 0.05) return "<0.1%";
  return fmt::format("{}%", std::abs(percent) < 10 ? std::round(percent * 10) / 10 : std::round(percent));
}

std::string describe_count(std::int64_t count) {
  std::string digits = std::to_string(count);
  const std::size_t first = count < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", describe_count(count), noun, count == 1 ? "" : "s");
}

}  // namespace fairway
