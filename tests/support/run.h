#pragma once

// Runs a scenario and keeps its rows, for tests to assert on.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/engine/simulation.h"
#include "sim/scenario/scenario.h"

namespace fairway::testing {

using Times = std::vector<Millis>;
using Names = std::vector<std::string>;

struct ContainerRow {
  std::string app;
  std::string stage;  ///< "am" for a master.
  std::string node;
  Resources size;
  Millis start = 0;
  std::optional<Millis> end;
  std::string outcome = "running";
};

struct AppRow {
  std::string name;
  std::string queue;  ///< The full path; empty if it was rejected or never submitted.
  Millis submit = 0;
  std::optional<Millis> start;
  std::optional<Millis> first_task;
  std::optional<Millis> end;
  std::string outcome = "waiting";
  std::string refusal;  ///< The cause's name, such as "acl".
};

/// In the queries, an empty `app` means every app, and an empty `stage` every stage but the master.
struct Run {
  std::vector<ContainerRow> containers;  ///< In order of allocation.
  std::vector<AppRow> apps;              ///< In file order.
  std::vector<std::string> warnings;
  RunResult result;

  /// Throws if there is none of that name.
  [[nodiscard]] const AppRow& app(std::string_view name) const;
  [[nodiscard]] std::vector<ContainerRow> tasks(std::string_view app = {}, std::string_view stage = {}) const;
  [[nodiscard]] Times starts(std::string_view app = {}, std::string_view stage = {}) const;
  [[nodiscard]] Names nodes(std::string_view app = {}, std::string_view stage = {}) const;
  /// Once everything in that millisecond has happened.
  [[nodiscard]] int running_at(Millis time, std::string_view app = {}, std::string_view stage = {}) const;
  /// Containers that ended so, masters included.
  [[nodiscard]] int count(std::string_view outcome, std::string_view app = {}) const;
  [[nodiscard]] bool warned(std::string_view words) const;

  [[nodiscard]] std::string containers_csv() const;
  [[nodiscard]] std::string apps_csv() const;
};

/// The warnings of the run go into the result, not to `options.warn`.
Run run_scenario(const Scenario& scenario, RunOptions options = {});
/// Also keeps the reader's warnings. Throws `InputError`.
Run run_yaml(std::string_view yaml, RunOptions options = {});

/// The first line at which two texts differ, for a failure's message; empty if they are the same.
std::string first_difference(const std::string& expected, const std::string& actual);

}  // namespace fairway::testing
