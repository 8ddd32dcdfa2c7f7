#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "scheduler/config/properties/properties.h"
#include "sim/scenario/change/scenario_change.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// Throws `InputError`. `warn` may be empty.
Scenario read_scenario_file(const std::string& path, const ScenarioChange& change = {}, const Warn& warn = {});

/// `path` names the text in messages, and files that it mentions are relative to it.
Scenario read_scenario_text(std::string_view text, const ScenarioChange& change = {}, const Warn& warn = {},
                            const std::string& path = "scenario.yaml");

Scenario read_scenario_stream(std::istream& input, const std::string& path);

/// The properties of some `--set KEY=VALUE` arguments. Throws `InputError`.
Properties parse_settings(const std::vector<std::string>& assignments);

}  // namespace fairway
