#include "sim/io/text/dates.h"

#include <fmt/format.h>

#include <chrono>

#include "scheduler/base/quantities.h"

namespace fairway {
namespace {

constexpr Millis kMinuteMs = 60'000;
constexpr Millis kDayMs = 1440 * kMinuteMs;

bool starts_with_digit(std::string_view text) { return !text.empty() && text.front() >= '0' && text.front() <= '9'; }

/// From `least` to `most` digits; negative if there are too few.
int take_number(std::string_view& text, int least, int most) {
  int number = 0;
  int digits = 0;
  for (; digits < most && starts_with_digit(text); ++digits, text.remove_prefix(1)) {
    number = number * 10 + (text.front() - '0');
  }
  return digits < least ? -1 : number;
}

/// One of `marks`, if a digit follows it.
bool take_mark(std::string_view& text, std::string_view marks) {
  if (text.empty() || marks.find(text.front()) == std::string_view::npos || !starts_with_digit(text.substr(1))) {
    return false;
  }
  text.remove_prefix(1);
  return true;
}

bool take_word(std::string_view& text, std::string_view word) {
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

/// Year first, or day first with points. With slashes, the day and the month could be either way round.
std::chrono::year_month_day take_day(std::string_view& text) {
  const bool day_first = text.substr(0, 3).find('.') != std::string_view::npos;
  const std::string_view marks = day_first ? "." : "-/";
  const int first = day_first ? take_number(text, 1, 2) : take_number(text, 4, 4);
  if (first < 0 || !take_mark(text, marks)) return {};
  const int month = take_number(text, 1, 2);
  if (!take_mark(text, marks)) return {};
  const int last = day_first ? take_number(text, 4, 4) : take_number(text, 1, 2);
  if (last < 0) return {};
  return std::chrono::year{day_first ? last : first} / month / (day_first ? first : last);
}

std::optional<Millis> take_time_of_day(std::string_view& text) {
  int hour = take_number(text, 1, 2);
  const int minute = take_mark(text, ":") ? take_number(text, 2, 2) : -1;
  const int second = take_mark(text, ":") ? take_number(text, 2, 2) : 0;
  Millis fraction = 0;
  if (take_mark(text, ".,")) {
    for (int weight = 100; starts_with_digit(text); weight /= 10) fraction += weight * take_number(text, 1, 1);
  }
  if (take_word(text, " AM") || take_word(text, " am")) hour %= 12;
  if (take_word(text, " PM") || take_word(text, " pm")) hour = hour % 12 + 12;
  if (hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60) return std::nullopt;
  return (hour * 60 + minute) * kMinuteMs + second * 1000 + fraction;
}

/// The zone's lead over UTC.
std::optional<Millis> take_zone(std::string_view& text) {
  if (take_word(text, "Z") || take_word(text, " UTC")) return 0;
  std::string_view rest = text;
  take_word(rest, " ");
  const int sign = rest.starts_with('-') ? -1 : 1;
  const int hours = take_mark(rest, "+-") ? take_number(rest, 2, 2) : -1;
  if (hours < 0) return std::nullopt;
  take_mark(rest, ":");
  const int minutes = take_number(rest, 0, 2);
  text = rest;
  return sign * (hours * 60 + minutes) * kMinuteMs;
}

}  // namespace

std::optional<Date> take_date(std::string_view& text) {
  std::string_view rest = text;
  const auto day = take_day(rest);
  if (!day.ok()) return std::nullopt;

  Date date{std::chrono::sys_days{day}.time_since_epoch().count() * kDayMs};
  if (take_mark(rest, " T")) {
    const auto time = take_time_of_day(rest);
    if (!time) return std::nullopt;
    const auto lead = take_zone(rest);
    date = {date.since_1970 + *time - lead.value_or(0), lead.has_value()};
  }
  text = rest;
  return date;
}

std::optional<Date> parse_date(std::string_view text) {
  const auto date = take_date(text);
  return text.empty() ? date : std::nullopt;
}

std::optional<Millis> parse_compact_date(std::string_view text) {
  const bool has_shape = text.size() >= 8 && text.size() <= 14 && text.size() % 2 == 0 && text.starts_with("20");
  if (!has_shape || text.find_first_not_of("0123456789") != std::string_view::npos) return {};
  const std::string digits = fmt::format("{:0<14}", text);
  const auto part = [&](std::size_t at) { return digits.substr(at, 2); };
  const auto date =
      parse_date(fmt::format("20{}-{}-{} {}:{}:{}", part(2), part(4), part(6), part(8), part(10), part(12)));
  return date ? std::optional{date->since_1970} : std::nullopt;
}

bool is_spreadsheet_date(std::string_view text) {
  const auto day = parse_fraction(text);
  return day >= 36'526 && day < 73'051 && !parse_scaled(text, 1000);
}

std::string spell_date(Millis since_1970) {
  const std::chrono::year_month_day day{std::chrono::sys_days{std::chrono::days{since_1970 / kDayMs}}};
  const Millis time = since_1970 % kDayMs;
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}.{:03}", int{day.year()}, unsigned{day.month()},
                     unsigned{day.day()}, time / kMinuteMs / 60, time / kMinuteMs % 60, time / 1000 % 60, time % 1000);
}

}  // namespace fairway
