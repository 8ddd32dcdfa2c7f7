#pragma once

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
};

/// Writes YAML that a person can edit, and leaves out what is the default.
void write_scenario(std::ostream& out, const ScenarioDraft& draft);

}  // namespace fairway
