#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/properties/properties.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// What the command line changes in a scenario.
struct ScenarioOverrides {
  Properties set;  ///< Wins over everything in the file.
  std::optional<std::string> policy;
  std::optional<std::string> placement;
  /// In place of the file's `config:`, relative to the working directory.
  std::optional<std::vector<std::string>> config_files;
  std::string take_from;  ///< The queues that give way to the capacities in `set`, if any do.
  std::optional<std::string> release;
  std::optional<std::string> scheduling;
};

/// Throws `InputError`. `warn` may be empty.
Scenario read_scenario_file(const std::string& path, const ScenarioOverrides& overrides = {}, const Warn& warn = {});

/// `path` names the text in messages, and files that it mentions are relative to it.
Scenario read_scenario_text(std::string_view text, const ScenarioOverrides& overrides = {}, const Warn& warn = {},
                            const std::string& path = "scenario.yaml");

/// The properties of some `--set KEY=VALUE` arguments. Throws `InputError`.
Properties parse_settings(const std::vector<std::string>& assignments);

}  // namespace fairway
