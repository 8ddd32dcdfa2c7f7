#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/change/noise.h"
#include "sim/scenario/change/workload_edits.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// A change as text, by the keys that `sweep --vary` takes.
using Assignments = std::map<std::string, std::string>;

/// How a run differs from its scenario. Every command's flags, a sweep's axes, a fix and a tuned config are one of
/// these, so they all mean the same.
struct ScenarioChange {
  /// Followed by a group's name, it is the key of the number of its nodes.
  static constexpr std::string_view kNodesPrefix = "nodes.";
  /// Followed by a queue, of a factor on its apps; and by a user, of the queue that their apps go to.
  static constexpr std::string_view kLoadPrefix = "load.";
  static constexpr std::string_view kMovePrefix = "move.";
  static constexpr std::int64_t kMostNodes = 1'000'000;

  Properties set;  ///< Wins over everything in the file.
  std::optional<std::string> policy;
  std::optional<std::string> placement;
  /// In place of the file's `config:`, relative to the working directory. Only the reader of a scenario heeds it.
  std::optional<std::vector<std::string>> config_files;
  std::string take_from;  ///< The queues that give way to the capacities in `set`, if any do.
  std::optional<std::string> release;
  std::optional<std::string> scheduling;
  std::map<std::string, std::int64_t> nodes;  ///< As if each group's `count:` were changed in the file.
  std::optional<double> load;                 ///< A factor on the rate at which apps arrive.
  std::optional<std::uint64_t> seed;          ///< Draws noise: see `jittered`.
  std::optional<Millis> jitter;
  std::optional<Noise> noise;
  WorkloadEdits edits;

  // Only the reader of a scenario heeds these.
  std::vector<std::string> replacing_files;  ///< Each takes the place of the config file that it is most like.
  std::vector<std::string> added_files;      ///< Further parts of the scenario.

  /// Throws `InputError`, blaming `origin`.
  static ScenarioChange of(const Assignments& assignments, const Origin& origin = {"--set"});
  /// Whether the key is that of a field above. Any other is a property's.
  static bool has_field(std::string_view key);

  /// Throws `InputError`, blaming `origin`, for a value that the key cannot take.
  void assign(const std::string& key, const std::string& value, const Origin& origin = {"--set"});
  /// What `of` reads back, in one spelling for each value. It leaves out `config_files` and `take_from`.
  [[nodiscard]] Assignments assignments() const;
  /// As a command line gives it, with a space before each flag. Empty for no change.
  [[nodiscard]] std::string flags() const;
};

/// The copy shares the workload. Under a policy that has no fractions, sizes are rounded up. Throws `InputError`.
Scenario changed(Scenario scenario, const ScenarioChange& change, const Warn& warn = {});

// The two halves of `changed`, for the reader of a scenario, which needs the first before it has read the rest.
void change_scheduler(Scenario& scenario, const ScenarioChange& change, const Warn& warn);
void change_cluster_and_workload(Scenario& scenario, const ScenarioChange& change, const Warn& warn);

/// Throws `InputError`, blaming `origin`, if the scenario's release lacks its mode of scheduling.
void check_scheduling(const Scenario& scenario, const Origin& origin);

/// The group's nodes at time 0. Throws `InputError`, blaming `flag`, if there are none.
std::int64_t nodes_in_group(const Scenario& scenario, const std::string& group, const std::string& flag);

}  // namespace fairway
