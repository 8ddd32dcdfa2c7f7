#pragma once

#include <functional>
#include <map>
#include <memory>

#include "sim/import/findings.h"
#include "sim/import/formats/manager_log/log_text.h"

namespace fairway {

/// Reads any number of log files as one, by time: rotated files, those of an HA pair, and summaries kept apart.
class LogMerge {
 public:
  using Open = std::function<std::unique_ptr<InputFile>()>;
  /// `entry` is empty for a line that continues one.
  using Visit = std::function<void(const std::optional<LogEntry>& entry, std::string_view line, InputFile& file)>;

  explicit LogMerge(Findings& findings) : findings_{findings} {}

  void add(Millis start, const Open& open) { waiting_.emplace(start, open); }
  void read(const Visit& visit);

 private:
  struct Source {
    std::unique_ptr<InputFile> file;
    std::string_view line;  ///< Read, and not yet visited.
    std::optional<LogEntry> entry;
    std::optional<bool> has_short_dates;
  };

  /// False at the end of the file.
  bool advance(Source& source);

  Findings& findings_;
  std::multimap<Millis, Open> waiting_;
  std::multimap<Millis, Source> open_;
};

}  // namespace fairway
