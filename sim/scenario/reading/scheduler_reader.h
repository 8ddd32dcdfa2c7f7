#pragma once

#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {

/// Sets the scenario's policy, placement and properties from its `scheduler:` map. The nodes must have been read, and
/// still be in thousandths.
void read_scheduler(const YamlNode& map, const ScenarioChange& change, const Warn& warn, Scenario& scenario);

/// The file that `field` of a scenario calls `name`. Throws unless it exists.
std::string path_beside(const std::string& scenario_file, const std::string& name, const YamlField& field);

/// A map of Hadoop properties.
Properties read_properties(const YamlField& map);

}  // namespace fairway
