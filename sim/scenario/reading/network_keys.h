#pragma once

#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// Reads `require-within`, `prefer-within` and `slowdown` into an app that has its stages, gang and rendezvous.
void read_network_keys(const YamlNode& map, AppSpec& app);

}  // namespace fairway
