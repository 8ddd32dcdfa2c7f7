#pragma once

#include <vector>

#include "scheduler/resource/resource_types.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/expectation.h"

namespace fairway {

std::vector<Expectation> read_expectations(const YamlField& list, const ResourceTypes& types);

}  // namespace fairway
