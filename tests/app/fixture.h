#pragma once

#include <string>
#include <string_view>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/checked_run.h"

namespace fairway::testing {

/// One node with room for `slots` containers of 1 GiB, which it hands out as fast as they are asked for.
std::string one_node(int slots, std::string_view rest);
/// `nodes` machines of 8 GPUs, and the queues `a` and `b`, each of which may take them all.
std::string gpu_nodes(int nodes, std::string_view rest);

Evaluation evaluate_yaml(std::string_view yaml);

}  // namespace fairway::testing
