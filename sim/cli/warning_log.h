#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "scheduler/base/diagnostic.h"

namespace fairway {

/// Prints each warning once, and only the first few of those that differ in nothing but numbers.
class WarningLog {
 public:
  /// On a terminal a warning first wipes the line, where a progress bar may stand.
  WarningLog(std::ostream& err, bool is_terminal) : err_{err}, is_terminal_{is_terminal} {}

  void add(const Diagnostic& warning);
  /// Says how many were left out, and starts afresh.
  void flush();

 private:
  struct Kind {
    std::vector<std::string> shown;
    std::string first_cause;
    std::int64_t left_out = 0;
  };

  std::ostream& err_;
  bool is_terminal_;
  std::mutex mutex_;
  std::map<std::string, Kind> kinds_;
};

}  // namespace fairway
