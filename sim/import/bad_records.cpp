#include "sim/import/bad_records.h"

#include <algorithm>

namespace fairway {

void BadRecords::skip(std::string_view unit, const InputError& error) {
  constexpr std::int64_t kMostNamed = 5;
  if (strict_) throw error;
  Tally& tally = tallies_[unit];
  if (!tally.first) tally.first = error.diagnostic();
  if (++tally.bad > kMostNamed) return notes_.skipped(unit, "more that cannot be read");
  std::string text = error.diagnostic().text();
  std::ranges::replace(text, '\n', ' ');
  notes_.skipped(unit, "that cannot be read: " + text);
}

void BadRecords::check() const {
  for (const auto& [unit, tally] : tallies_) {
    // A folder of logs may hold any number of other files.
    if (tally.first && (unit == "file" ? tally.good == 0 : tally.bad > tally.good)) throw InputError{*tally.first};
  }
}

}  // namespace fairway
