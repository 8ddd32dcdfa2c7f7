#pragma once

#include <string>

#include "scheduler/base/diagnostic.h"
#include "scheduler/base/quantities.h"

namespace fairway {

/// The finite time that a flag gives, or `otherwise` if it was left out. Throws `InputError`.
inline Millis time_of_flag(const std::string& flag, const std::string& text, Millis otherwise) {
  if (text.empty()) return otherwise;
  const std::optional<Millis> time = parse_time(text);
  if (time && *time < kForever) return *time;
  throw InputError{{flag}, "'" + text + "' is not a time", "write it as 90s, 15m or 1h30m"};
}

}  // namespace fairway
