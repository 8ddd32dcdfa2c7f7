#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/io/documents/yaml_node.h"

namespace fairway {

/// What pods choose a node by.
struct NodeTraits {
  struct Taint {
    std::string key;
    std::string value;
  };

  std::map<std::string, std::string> labels;
  std::vector<Taint> taints;  ///< Those that keep pods off.
  std::string gpu_resource_model;
};

/// A pod's selector, required node affinity, tolerations and model of GPU.
struct NodeFilter {
  struct Requirement {
    std::string key;
    std::string relation;  ///< Kubernetes' operator.
    std::vector<std::string> values;
    auto operator<=>(const Requirement&) const = default;
  };

  static NodeFilter of_pod(const YamlNode& pod);

  [[nodiscard]] bool selects(const NodeTraits& node) const;
  [[nodiscard]] bool tolerates(const NodeTraits& node) const;
  [[nodiscard]] bool has_selector() const { return !required.empty() || !alternatives.empty(); }
  auto operator<=>(const NodeFilter&) const = default;

  std::vector<Requirement> required;
  std::vector<std::vector<Requirement>> alternatives;  ///< One of them must hold as a whole.
  std::vector<Requirement> tolerations;
  std::string gpu_model;
};

}  // namespace fairway
