#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/reading/size_reader.h"
#include "sim/scenario/workload/app_spec.h"

namespace fairway {

inline constexpr int kMostTasksPerStage = 100'000'000;
inline constexpr int kLastPort = 65'535;

/// An app's `stages:`, with their references resolved and free of cycles.
std::vector<StageSpec> read_stages(const YamlField& list, SizeReader& sizes);

/// The map's `label`, which may be empty to mean the unlabelled nodes.
std::optional<std::string> read_label(const YamlNode& map);

}  // namespace fairway
