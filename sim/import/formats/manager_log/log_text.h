#pragma once

// The pieces of a ResourceManager's log line.

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "scheduler/base/time.h"
#include "scheduler/resource/resource_types.h"
#include "sim/io/files/input_file.h"

namespace fairway {

struct LogEntry {
  Millis time = 0;
  std::string_view message;
  bool has_short_date = false;
};

/// Empty for a line that continues an entry.
std::optional<LogEntry> parse_log_entry(std::string_view line);

/// The numbers of an application, an attempt or a container.
struct YarnId {
  std::int64_t cluster = 0;
  std::int64_t app = 0;
  std::int64_t attempt = 0;
  std::int64_t container = 0;

  [[nodiscard]] std::string app_name() const;
};

/// Reads a message from left to right. A message that stops making sense is garbled, and throws `InputError`.
class LogCursor {
 public:
  LogCursor(std::string_view message, const InputFile& file) : rest_{message}, file_{file} {}

  /// Moves past `words` if the message goes on with them.
  bool take(std::string_view words);
  /// Moves past `words` if they come anywhere later.
  bool seek(std::string_view words);
  /// The same, where they must.
  LogCursor& past(std::string_view words);

  /// Up to any of `stops` or the end; not empty.
  std::string word(std::string_view stops = " ,");
  double number();
  YarnId id();
  /// "<memory:1024, vCores:1, yarn.io/gpu: 2>", in thousandths. Without `types`, only memory and vcores.
  Resources size(ResourceTypes* types);
  /// The same, but amounts may be negative, as the room on an overcommitted node is.
  Resources room(ResourceTypes* types);

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[noreturn]] void fail(std::string_view wanted) const;

 private:
  std::int64_t whole(std::int64_t most = INT64_MAX);

  std::string_view rest_;
  const InputFile& file_;
};

}  // namespace fairway
