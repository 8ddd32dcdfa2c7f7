#pragma once

#include <string>
#include <vector>

#include "sim/analysis/diff/change.h"
#include "sim/analysis/diff/run_figures.h"
#include "sim/analysis/measures/typed_measure.h"

namespace fairway {

/// A limit on how far a figure may move: "root.etl wait-p95 +10%".
class Gate {
 public:
  /// Throws `InputError`, blaming `flag`.
  explicit Gate(std::string text, std::string flag = "--fail-on");

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const TypedMeasure& of() const { return of_; }
  /// Sees to it that its measure is taken.
  void add_measure_to(MeasureLists& measures) const;

  struct Watched {
    std::size_t subject;
    std::size_t measure;
  };
  /// Throws `InputError` if there are none, since such a gate could never fail.
  [[nodiscard]] std::vector<Watched> watched(const std::vector<SubjectChange>& subjects) const;
  /// Whether it moved past every limit, or is gone and so cannot be shown to keep them. Noise is not considered.
  [[nodiscard]] bool is_passed_by(const Change& change) const;

 private:
  struct Limit {
    double amount;
    bool is_relative;
  };

  [[noreturn]] void refuse(const std::string& cause, std::string fix = {}) const;
  void read_limit(const std::string& word);
  [[nodiscard]] std::vector<std::size_t> named(SubjectKind kind, const std::vector<SubjectChange>& subjects) const;

  std::string text_;
  std::string flag_;
  TypedMeasure of_;
  int direction_ = 0;
  std::vector<Limit> limits_;
};

}  // namespace fairway
