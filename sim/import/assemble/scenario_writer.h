#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "sim/import/assemble/queue_outline.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// A scenario that is yet to be written. Its config is in `config`, not in `scenario.properties`.
struct ScenarioDraft {
  std::vector<std::string> comments;
  Scenario scenario;
  QueueOutline config;
  bool names_release = false;
  std::vector<std::string> config_files;  ///< Beneath `config`.
};

/// Writes YAML that a person can edit, and leaves out what is the default.
void write_scenario(std::ostream& out, const ScenarioDraft& draft);

/// The same as three files, each of which `open` gives by its name, and a fourth that includes them and `more_parts`.
void write_scenario_parts(const std::function<std::ostream&(const std::string&)>& open, const ScenarioDraft& draft,
                          const std::vector<std::string>& more_parts);

}  // namespace fairway
