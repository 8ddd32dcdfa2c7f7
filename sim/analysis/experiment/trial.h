#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scheduler/cluster/shared_run.h"
#include "sim/scenario/change/scenario_change.h"

namespace fairway {

/// The measures of the whole cluster that every trial records.
inline constexpr std::array kTrialMeasures{"wait-mean", "wait-p95", "end", "utilisation", "preemptions", "unfinished"};

/// In a change, asks for `TrialRun::queues` and `unserved`.
inline constexpr const char* kWatchKey = "watch";
/// In a change, says that a trial which fails needs no figures, so it may stop once it has missed an expectation.
inline constexpr const char* kVerdictKey = "verdict";

/// How an app ended up worse than done.
enum class Shortfall : std::uint8_t { kLeftShort = 1, kNeverStarted };

/// What is kept of one run of a change. It is small enough to store, and to send to another machine.
struct TrialRun {
  Assignments change;
  std::string refusal;  ///< Why the scheduler would not start. There are no figures then.
  std::string error;    ///< A fault of the scenario itself.
  /// One for each of `kTrialMeasures`, then what each expectation got. NaN where a measure without bounds has no value.
  std::vector<double> figures;
  std::vector<double> misses;  ///< One for each expectation, as in `Verdict`.
  std::vector<Diagnostic> warnings;
  std::map<std::string, std::vector<double>> queues;  ///< The `plain_measures` of each leaf; -1 where it has none.
  std::map<std::uint32_t, Shortfall> unserved;        ///< By the app's index.
  std::map<std::uint32_t, std::string> queue_of_unserved;

  [[nodiscard]] bool passed() const;
  /// It is known only to fail.
  [[nodiscard]] bool was_cut_short() const { return figures.empty() && !misses.empty(); }
  [[nodiscard]] double got(std::size_t expectation) const { return figures[kTrialMeasures.size() + expectation]; }
};

/// Without the two keys above. Throws `InputError`.
ScenarioChange change_of_trial(Assignments change);

/// Any number of calls may go on at once.
TrialRun run_trial(const Scenario& base, const Assignments& change, SharedRun* shared = nullptr);

/// One line of JSON that starts with `kTrialOpening` and names the `inputs` that the trial is of.
std::string encode_trial(const TrialRun& trial, const std::string& inputs);
inline constexpr std::string_view kTrialOpening = R"({"inputs":")";

struct DecodedTrial {
  std::string inputs;
  TrialRun trial;
};
/// Nothing for a damaged line.
std::optional<DecodedTrial> decode_trial(std::string_view line);

/// A message between processes, as "NUMBER TEXT".
std::string numbered(std::size_t number, const std::string& text);
std::pair<std::size_t, std::string> split_numbered(std::string_view message);

}  // namespace fairway
