#pragma once

#include <map>
#include <string>

#include "sim/import/findings.h"

namespace fairway {

/// Each attempt of an app has a log of its own, in any place among the files. Together they are one app.
class SparkAttempts {
 public:
  /// `end` is the time of its last event.
  void add(const AppSpec& attempt, std::int64_t number, Millis end, ImportNotes& notes);
  void add_apps_to(Findings& findings) const;

 private:
  struct Attempt {
    std::uint32_t index = 0;
    Millis end = 0;
  };

  PackedWorkload specs_;
  std::map<std::string, std::map<std::int64_t, Attempt>> by_app_;
};

}  // namespace fairway
