#pragma once

#include <string>
#include <vector>

#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {

struct CheckInput {
  Scenario scenario;
  bool has_cluster = true;
};

/// `files` is one scenario, or config files. Each of `cluster` is a group of nodes, as `count=4,memory=64Gi`, or a
/// scenario file to take the nodes of. Throws `InputError`.
CheckInput read_check_input(const std::vector<std::string>& files, const std::vector<std::string>& cluster,
                            ScenarioChange overrides, const Warn& warn);

}  // namespace fairway
