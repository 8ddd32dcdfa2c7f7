#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/scenario.h"

namespace fairway {

/// A measure and its subject, as a flag gives them: "root.etl wait-p95", "user alice gpu-hours", "cluster end".
struct TypedMeasure {
  std::optional<SubjectKind> kind;  ///< Without it, a queue or else an app.
  std::string name;
  Measure measure;

  /// `words` are those of `text`, which a refusal quotes. Throws `InputError`.
  static TypedMeasure read(std::vector<std::string> words, const std::string& text, const std::string& flag);
  /// An expectation that takes the measure and cannot fail.
  [[nodiscard]] Expectation without_bounds(const Scenario& scenario, const std::string& flag) const;
};

}  // namespace fairway
