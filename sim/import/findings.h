#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "scheduler/config/releases/release.h"
#include "sim/import/bad_records.h"
#include "sim/import/import_notes.h"
#include "sim/scenario/scenario.h"
#include "sim/scenario/workload/packed_workload.h"

namespace fairway {

struct ImportOptions {
  std::string format;  ///< Empty: told from each file's content.
  std::string from;    ///< A time from the workload's start, or a date.
  std::string to;
  double scale = 1;
  bool anonymise = false;
  std::optional<std::uint64_t> seed;
  std::string policy;                ///< Empty: what suits the files.
  std::optional<Millis> duration;    ///< Of the jobs whose files give none.
  bool strict = false;               ///< Refuses what it would skip as unreadable.
  std::string release;               ///< Empty: what the files say.
  std::vector<std::string> columns;  ///< For a table of jobs, each as "OURS=THEIRS".
  bool as_manifests = false;         ///< Kubernetes objects are read as jobs to submit, whatever their status.
};

/// How a file knows an app.
struct AppEvidence {
  /// Where files of two kinds have the same app, the later of these wins.
  enum class Detail : std::uint8_t { kNothing, kTotals, kContainers, kTasks };
  Detail detail = Detail::kTasks;
  bool has_unique_id = false;  ///< Its name means this app in any file. Other names are numbered if they repeat.
  bool whole_seconds = false;
  bool local_clock = false;  ///< Its times are as a log's clock showed them, not UTC.
};

/// A node joins or, without a spec, leaves. One that was there from the start joins at 0.
struct NodeChange {
  Millis at = 0;
  std::string name;
  std::optional<NodeSpec> spec;
};

/// What the importers find, on its way to a scenario.
///
/// Times count from the start of the trace or from 1970, whichever the file has. Vcores and GPUs are in thousandths:
/// make sizes with `size_of`. Without nodes or queues, the scenario gets some that suit the apps.
struct Findings {
  explicit Findings(ImportOptions given) : options{std::move(given)} { types.allow_fractions(); }

  void add_app(const AppSpec& app, AppEvidence how = {}) {
    apps.add(app);
    evidence.push_back(how);
  }

  ImportOptions options;
  ImportNotes notes;
  BadRecords bad_records{options.strict, notes};
  ResourceTypes types;

  PackedWorkload apps;
  std::deque<AppEvidence> evidence;
  std::optional<Millis> local_clock_offset;  ///< A log's clock minus UTC.

  // The first two complete each other; the last serves only without them.
  std::vector<NodeChange> node_history;  ///< On a log's clock.
  std::vector<NodeSpec> nodes;
  std::vector<NodeSpec> guessed_nodes;
  std::vector<ScenarioEvent> events;  ///< For `nodes`, from time 0.
  std::set<std::string> shared_labels;

  // Later wins, and the last that lists queues gives the whole tree.
  Properties logged_settings;
  Properties reported_settings;
  Properties settings;
  std::vector<std::string> config_paths;  ///< The files that `settings` came from.
  bool has_own_config = false;            ///< `settings` are a scenario's, which has friendlier defaults than Hadoop.

  std::string policy = "capacity";
  std::string placement;
  std::string version;  ///< Of Hadoop, as the cluster reports it.
  std::optional<Scheduling> scheduling;
  UserGroups groups;
  Millis heartbeat_ms = 1000;
  std::optional<std::uint64_t> heartbeat_seed;
  std::vector<std::string> files;  ///< Each as "name (format)".
};

inline Resources size_of(std::int64_t memory_mib, std::int64_t vcores, std::int64_t gpus = 0) {
  return Resources::of(memory_mib, vcores * ResourceTypes::kFractionScale, gpus * ResourceTypes::kFractionScale);
}

}  // namespace fairway
