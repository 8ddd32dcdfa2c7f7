#pragma once

#include <optional>
#include <string>

#include "scheduler/base/diagnostic.h"
#include "sim/scenario/measures/measure.h"

namespace fairway {

/// One measure of one subject, and the values that pass. An `expect:` entry with several measures gives several.
struct Expectation {
  SubjectKind subject = SubjectKind::kCluster;
  std::string name;  ///< The queue (a full path or a short name), user or app, as written.

  Measure measure;
  std::optional<Millis> at;  ///< The moment at which a level is read, in place of the whole run.
  std::string key;           ///< The measure as written, for messages: "wait-p95", "usage.memory".

  /// Inclusive. `equals`, or a bare value, sets both.
  std::optional<double> min;
  std::optional<double> max;
  bool is_of_every_app = false;  ///< In place of bounds: the measure, an outcome, counts all of the subject's apps.

  Origin origin;

  /// False for one that only takes a measure, as `sweep --measure` does.
  [[nodiscard]] bool can_fail() const { return min || max || is_of_every_app; }
};

}  // namespace fairway
