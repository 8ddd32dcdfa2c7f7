#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/analysis/diff/measures.h"
#include "sim/io/files/input_file.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// What a run was given, by name: the properties, the policy, the cluster, and the queues' shares that follow.
using RunSettings = std::map<std::string, std::string>;

/// Throws `InputError` for a config that cannot start.
RunSettings settings_of(const Scenario& scenario);

/// The cluster, a queue or an app, in one run.
struct SubjectFigures {
  SubjectKind kind = SubjectKind::kCluster;
  std::string name;
  std::vector<double> values;  ///< By `measures_of`.
  // Of an app.
  std::string queue;
  std::string outcome;
};

std::vector<SubjectFigures> figures_of(const Scenario& scenario, const Metrics& metrics);

struct SavedRun {
  Millis warmup = 0;
  std::optional<RunSettings> settings;
  std::vector<SubjectFigures> figures;
};

/// Whether text that starts so is what `run --json` prints.
bool looks_like_saved_run(std::string_view head);
/// Throws `InputError`.
SavedRun read_saved_run(InputFile& file);

}  // namespace fairway
