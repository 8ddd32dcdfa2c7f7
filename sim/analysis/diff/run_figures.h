#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/io/files/input_file.h"
#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// What a run was given, by name: the properties, the policy, the cluster, and the queues' shares that follow.
using RunSettings = std::map<std::string, std::string>;

/// Throws `InputError` for a config that cannot start.
RunSettings settings_of(const Scenario& scenario);

/// The measures that are compared, for each kind of subject. A kind with none is left out.
struct MeasureLists {
  std::array<std::vector<Measure>, std::size(kSubjectKinds)> by_kind;

  /// Every plain measure of the cluster and the queues, and a few of each app.
  static MeasureLists usual();
  [[nodiscard]] const std::vector<Measure>& of(SubjectKind kind) const {
    return by_kind[static_cast<std::size_t>(kind)];
  }
  /// Unless it is there, under any spelling.
  void add(SubjectKind kind, const Measure& measure);
  [[nodiscard]] bool needs_use_by_user_and_app() const;
};

/// The cluster, a queue, a user or an app, in one run.
struct SubjectFigures {
  SubjectKind kind = SubjectKind::kCluster;
  std::string name;
  std::vector<double> values;  ///< Beside the measures of its kind.
  // Of an app.
  std::string queue;
  std::string outcome;
};

/// To the six places of a saved run, which must equal the run that it was saved from.
std::vector<double> values_of(const std::vector<Measure>& measures, const GroupMetrics& group, const Metrics& metrics);
/// An app that was never submitted has no wait to compare.
std::vector<double> values_of_app(const std::vector<Measure>& measures, const Metrics& metrics, std::uint32_t app);
std::vector<SubjectFigures> figures_of(const MeasureLists& measures, const Scenario& scenario, const Metrics& metrics);

struct SavedRun {
  Millis warmup = 0;
  std::optional<RunSettings> settings;
  std::vector<SubjectFigures> figures;
  /// Measures that were asked for, and that the Fairway which saved it did not take. Their values are NaN.
  std::set<std::pair<SubjectKind, std::string>> lacks;
};

/// Whether text that starts so is what `run --json` prints.
bool looks_like_saved_run(std::string_view head);
/// Throws `InputError`.
SavedRun read_saved_run(InputFile& file, const MeasureLists& measures);

}  // namespace fairway
