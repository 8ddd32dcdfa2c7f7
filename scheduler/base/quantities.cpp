#include "scheduler/base/quantities.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <span>

#include "scheduler/base/time_units.h"

namespace fairway {
namespace {

__extension__ using Wide = __int128;

constexpr Millis kLongestTime = kDay * 366 * 1000;
constexpr std::int64_t kMib = 1 << 20;

struct Unit {
  std::string_view name;
  std::int64_t size;
};

constexpr Unit kTimeUnits[] = {{"ms", 1},           {"s", kSecond},       {"m", kMinute},   {"h", kHour},
                               {"d", kDay},         {"w", 7 * kDay},      {"msec", 1},      {"millis", 1},
                               {"millisecond", 1},  {"milliseconds", 1},  {"sec", kSecond}, {"secs", kSecond},
                               {"second", kSecond}, {"seconds", kSecond}, {"min", kMinute}, {"mins", kMinute},
                               {"minute", kMinute}, {"minutes", kMinute}, {"hr", kHour},    {"hrs", kHour},
                               {"hour", kHour},     {"hours", kHour},     {"day", kDay},    {"days", kDay},
                               {"week", 7 * kDay},  {"weeks", 7 * kDay}};

constexpr Unit kMemoryUnits[] = {
    {"gi", kMib << 10},  {"", kMib},     {"mi", kMib},    {"ti", kMib << 20}, {"g", kMib << 10}, {"gb", kMib << 10},
    {"gib", kMib << 10}, {"m", kMib},    {"mb", kMib},    {"mib", kMib},      {"t", kMib << 20}, {"tb", kMib << 20},
    {"tib", kMib << 20}, {"k", 1 << 10}, {"ki", 1 << 10}, {"kb", 1 << 10},    {"kib", 1 << 10},  {"b", 1}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

/// An exact decimal, so that "0.1s" is 100 ms whatever a double makes of it.
struct Decimal {
  Wide digits = 0;
  Wide divisor = 1;

  [[nodiscard]] Wide times_rounded(std::int64_t factor) const {
    return divisor == 1 ? digits * factor : (digits * factor + divisor / 2) / divisor;
  }
};

constexpr Wide kLargest = Wide{1'000'000'000'000} * 1'000'000'000'000;

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_{text} { skip_blanks(); }

  [[nodiscard]] bool done() const { return rest_.empty(); }

  bool take(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::optional<Decimal> decimal() {
    Decimal number;
    bool any = false;
    bool past_point = false;
    for (; !done(); rest_.remove_prefix(1)) {
      const char letter = rest_.front();
      if (is_digit(letter)) {
        number.digits = number.digits * 10 + (letter - '0');
        if (past_point) number.divisor *= 10;
        if (number.digits > kLargest || number.divisor > kLargest) return std::nullopt;
        any = true;
      } else if (letter == '.' && !past_point) {
        past_point = true;
      } else if (letter != '_' || !any) {
        break;
      }
    }
    if (!take_exponent(number)) return std::nullopt;
    skip_blanks();
    return any ? std::optional{number} : std::nullopt;
  }

  std::optional<std::int64_t> unit(std::span<const Unit> units) {
    const auto length =
        static_cast<std::size_t>(std::find_if_not(rest_.begin(), rest_.end(), is_letter) - rest_.begin());
    for (const Unit& unit : units) {
      if (unit.name.size() != length || (length > 0 && strncasecmp(unit.name.data(), rest_.data(), length) != 0))
        continue;
      rest_.remove_prefix(length);
      skip_blanks();
      return unit.size;
    }
    return std::nullopt;
  }

 private:
  /// Spreadsheets write large numbers as "1.2E+04". False if the number gets too large or too small.
  bool take_exponent(Decimal& number) {
    if (!take('e') && !take('E')) return true;
    Wide& scaled = take('-') ? number.divisor : number.digits;
    take('+');
    unsigned power = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), power);
    if (error != std::errc{} || power > 30) return false;
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    for (; power > 0 && scaled <= kLargest; --power) scaled *= 10;
    return scaled <= kLargest;
  }

  void skip_blanks() {
    while (take(' ') || take('\t')) {
    }
  }

  std::string_view rest_;
};

/// The rest of "1:30:00". "1:30" is refused, for it may mean minutes or hours.
std::optional<Wide> clock_time(const Decimal& hours, Scanner& scanner) {
  const auto minutes = scanner.decimal();
  const auto seconds = minutes && scanner.take(':') ? scanner.decimal() : std::nullopt;
  if (!minutes || !seconds || !scanner.done()) return std::nullopt;
  return hours.times_rounded(kHour) + minutes->times_rounded(kMinute) + seconds->times_rounded(kSecond);
}

/// The rest of "1h30m", whose units must fall.
std::optional<Wide> time_with_units(std::optional<Decimal> number, Scanner& scanner) {
  Wide total = 0;
  for (Millis last_unit = kForever; number; number = scanner.decimal()) {
    const auto unit = scanner.unit(kTimeUnits);
    if (!unit || *unit >= last_unit) break;
    last_unit = *unit;
    total += number->times_rounded(*unit);
    if (scanner.done()) return total;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Millis> parse_time(std::string_view text) {
  constexpr Unit kEndless[] = {{"forever", kForever}};
  Scanner scanner{text};
  if (scanner.unit(kEndless)) return scanner.done() ? std::optional{kForever} : std::nullopt;
  const auto number = scanner.decimal();
  if (!number) return std::nullopt;
  std::optional<Wide> total = number->times_rounded(kSecond);
  if (!scanner.done()) total = scanner.take(':') ? clock_time(*number, scanner) : time_with_units(number, scanner);
  if (!total || *total > kLongestTime) return std::nullopt;
  return static_cast<Millis>(*total);
}

std::optional<std::int64_t> parse_memory_mib(std::string_view text) {
  Scanner scanner{text};
  const auto number = scanner.decimal();
  const auto unit = scanner.unit(kMemoryUnits);
  if (!number || !unit || !scanner.done()) return std::nullopt;
  const Wide memory_mib = (number->times_rounded(*unit) + kMib - 1) / kMib;
  if (memory_mib > std::numeric_limits<std::int32_t>::max()) return std::nullopt;
  return static_cast<std::int64_t>(memory_mib);
}

std::optional<double> parse_fraction(std::string_view text) {
  Scanner scanner{text};
  const auto number = scanner.decimal();
  const int whole = scanner.take('%') ? 100 : 1;
  if (!number || !scanner.done()) return std::nullopt;
  return static_cast<double>(number->digits) / static_cast<double>(number->divisor * whole);
}

std::optional<std::int64_t> parse_scaled(std::string_view text, std::int64_t scale) {
  Scanner scanner{text};
  const auto number = scanner.decimal();
  if (!number || !scanner.done()) return std::nullopt;
  const Wide scaled = number->times_rounded(scale);
  if (scaled * number->divisor != number->digits * scale || scaled > std::numeric_limits<std::int64_t>::max()) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(scaled);
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto size = parse_scaled(text, 1);
  return size && negative ? std::optional{-*size} : size;
}

std::string spell_time(Millis time) {
  if (time >= kForever) return "forever";
  if (time == 0) return "0s";
  for (const Unit& unit : {Unit{"d", kDay}, Unit{"h", kHour}, Unit{"m", kMinute}, Unit{"s", kSecond}}) {
    if (time % unit.size == 0) return fmt::format("{}{}", time / unit.size, unit.name);
  }
  return time < kSecond ? fmt::format("{}ms", time) : fmt::format("{}s", static_cast<double>(time) / kSecond);
}

std::string spell_memory(std::int64_t memory_mib) {
  if (memory_mib == 0) return "0";
  return memory_mib % 1024 == 0 ? fmt::format("{}Gi", memory_mib / 1024) : fmt::format("{}Mi", memory_mib);
}

}  // namespace fairway
