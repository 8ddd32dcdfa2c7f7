#include "sim/import/formats/manager_log/log_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/import/formats/json_fields.h"
#include "sim/io/text/dates.h"
#include "sim/scenario/reading/size_reader.h"

namespace fairway {

std::optional<LogEntry> parse_log_entry(std::string_view line) {
  if (line.starts_with('[')) line.remove_prefix(1);
  std::optional<Date> date = take_date(line);
  const bool has_short_date = !date;
  if (constexpr std::size_t kLength = 17; !date && line.size() > kLength && line[2] == '/') {
    date = parse_date(fmt::format("20{}", line.substr(0, kLength)));  // The console's layout: 19/06/10 04:19:00.
  }
  if (!date) return std::nullopt;
  // The level, thread and logger end with ": " or " - ", whichever comes first.
  const std::size_t colon = line.find(": ");
  const std::size_t end = std::min(colon, line.substr(0, colon).find(" - "));
  std::string_view message = end == std::string_view::npos ? "" : line.substr(end + 2);
  message.remove_prefix(std::min(message.find_first_not_of(' '), message.size()));
  return LogEntry{date->since_1970, message, has_short_date};
}

std::string YarnId::app_name() const { return fmt::format("application_{}_{:04}", cluster, app); }

void LogCursor::fail(std::string_view wanted) const {
  file_.fail(fmt::format("this line is garbled: expected {} at {}", wanted, rest_.empty() ? "its end" : quote(rest_)),
             "Repair or delete the line.");
}

bool LogCursor::take(std::string_view words) {
  if (!rest_.starts_with(words)) return false;
  rest_.remove_prefix(words.size());
  return true;
}

bool LogCursor::seek(std::string_view words) {
  const std::size_t at = rest_.find(words);
  if (at == std::string_view::npos) return false;
  rest_.remove_prefix(at + words.size());
  return true;
}

LogCursor& LogCursor::past(std::string_view words) {
  if (!seek(words)) fail(quote(words));
  return *this;
}

std::string LogCursor::word(std::string_view stops) {
  const std::string_view word = rest_.substr(0, rest_.find_first_of(stops));
  if (word.empty() || word.size() > 500 || std::ranges::any_of(word, [](unsigned char letter) { return letter < ' '; }))
    fail("a name");
  rest_.remove_prefix(word.size());
  return std::string{word};
}

double LogCursor::number() {
  double value = 0;
  const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
  if (error != std::errc{}) fail("a number");
  rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
  return std::isfinite(value) ? value : 0;
}

std::int64_t LogCursor::whole(std::int64_t most) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
  if (error != std::errc{} || value > most || value < -most) fail("a whole number");
  rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
  return value;
}

YarnId LogCursor::id() {
  const int parts = take("container_") ? 4 : take("appattempt_") ? 3 : take("application_") ? 2 : 0;
  if (parts == 0) fail("an id");
  if (take("e")) past("_");  // The epoch, which counts the manager's restarts.
  std::array<std::int64_t, 4> numbers{};
  for (int part = 0; part < parts; ++part) {
    if (part > 0 && !take("_")) fail("the rest of an id");
    numbers[part] = whole();
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Resources LogCursor::size(ResourceTypes* types) {
  const LogCursor before = *this;
  const Resources size = room(types);
  if (!Resources{}.fits_in(size)) before.fail("a size that is not negative");
  return size;
}

Resources LogCursor::room(ResourceTypes* types) {
  Resources size;
  size[kMemory] = past("<memory:").whole(kMostMemoryMib / 2);
  size[kVcores] = past("vCores:").whole(kMostCores / 2) * ResourceTypes::kFractionScale;
  while (types != nullptr && take(", ")) {
    // EMR prints each type's maximum beside it.
    if (rest_.starts_with("max ")) {
      rest_.remove_prefix(std::min(rest_.find_first_of(",>"), rest_.size()));
      continue;
    }
    const std::size_t type = SizeReader{*types}.declare(word(":"), file_.origin());
    take(":");
    take(" ");
    size[type] = whole(type <= kGpus ? kMostCores / 2 : 500'000'000'000) * types->scale(type);
    rest_.remove_prefix(std::min(rest_.find_first_of(",>"), rest_.size()));  // Its unit.
  }
  past(">");
  return size;
}

}  // namespace fairway
