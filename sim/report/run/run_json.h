#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>
#include <vector>

#include "sim/analysis/experiment/evaluation.h"

namespace fairway {

/// Rises only when a field changes its meaning or goes away.
inline constexpr int kJsonFormatVersion = 1;

/// Further members of a run's document: each a key and its value as JSON text.
using JsonMembers = std::vector<std::pair<std::string, std::string>>;

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const nlohmann::ordered_json& value);

/// The document of `run --json`, with each queue, user and app on a line of its own. The evaluation must have
/// `use_by_user_and_app` and `explain_setbacks`.
void write_run_json(std::ostream& out, const Scenario& scenario, const Evaluation& evaluation,
                    const JsonMembers& further = {});

/// What stands for the document of a scenario that could not be run.
std::string error_json(const std::string& scenario_file, const std::string& error);

}  // namespace fairway
