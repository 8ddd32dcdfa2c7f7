#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/measures/measure.h"

namespace fairway {

enum class Effect : std::uint8_t {
  kSame,
  kNoise,  ///< It differs, but no more than chance explains.
  kBetter,
  kWorse,
  kChanged,  ///< For neither better nor worse, as a figure that only one side has.
};
std::string_view name_of(Effect effect);

/// One measure of one subject, on both sides.
struct Change {
  Measure measure;
  // The mean over the runs or, where both sides have a run in which it is endless, the median.
  double before = NAN;
  double after = NAN;
  // In how many pairs of runs.
  int rises = 0;
  int falls = 0;
  Effect effect = Effect::kSame;

  [[nodiscard]] bool is_real() const { return effect > Effect::kNoise; }
};

struct SubjectChange {
  SubjectKind kind = SubjectKind::kCluster;
  std::string name;
  // Of an app, in the first run; empty on a side that lacks it.
  std::string queue;
  std::string outcome_before;
  std::string outcome_after;
  std::vector<Change> changes;

  /// Of its real changes: better or worse if they agree, and `kChanged` if they do not.
  [[nodiscard]] Effect effect() const;
  /// The largest real change in a time, for ranking.
  [[nodiscard]] double size() const;
};

struct SettingChange {
  std::string key;
  std::optional<std::string> before;
  std::optional<std::string> after;
};

}  // namespace fairway
