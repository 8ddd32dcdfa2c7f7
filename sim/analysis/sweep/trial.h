#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/analysis/sweep/variation.h"

namespace fairway {

/// A figure of the whole cluster that every trial records.
struct TrialMeasure {
  enum class Unit { kTime, kShare, kCount };
  std::string_view name;
  std::string_view title;
  Unit unit;
};

inline constexpr std::array kTrialMeasures{
    TrialMeasure{"wait_mean_ms", "wait mean", TrialMeasure::Unit::kTime},
    TrialMeasure{"wait_p95_ms", "wait p95", TrialMeasure::Unit::kTime},
    TrialMeasure{"end_ms", "end", TrialMeasure::Unit::kTime},
    TrialMeasure{"utilisation", "utilisation", TrialMeasure::Unit::kShare},
    TrialMeasure{"preemptions", "preempted", TrialMeasure::Unit::kCount},
    TrialMeasure{"unfinished", "unfinished", TrialMeasure::Unit::kCount},
};

/// What is kept of one run of a variation. It is small enough to store, and to send to another machine.
struct TrialRun {
  Variation variation;
  std::string refusal;  ///< Why the scheduler would not start. There are no figures then.
  std::string error;    ///< A fault of the scenario itself.
  /// One for each of `kTrialMeasures`, then what each expectation got.
  std::vector<double> figures;
  std::vector<double> misses;  ///< One for each expectation, as in `Verdict`.
  std::vector<Diagnostic> warnings;

  [[nodiscard]] bool passed() const;
  [[nodiscard]] double got(std::size_t expectation) const { return figures[kTrialMeasures.size() + expectation]; }
};

/// Any number of calls may go on at once.
TrialRun run_trial(const Scenario& base, const Variation& variation);

/// One line of JSON that starts with `kTrialOpening` and names the `inputs` that the trial is of.
std::string encode_trial(const TrialRun& trial, const std::string& inputs);
inline constexpr std::string_view kTrialOpening = R"({"inputs":")";

struct DecodedTrial {
  std::string inputs;
  TrialRun trial;
};
/// Nothing for a damaged line.
std::optional<DecodedTrial> decode_trial(std::string_view line);

/// A checksum of all that a trial depends on besides its variation. It does not depend on where the files lie.
std::string fingerprint(const Scenario& scenario, std::string_view program_version);

}  // namespace fairway
