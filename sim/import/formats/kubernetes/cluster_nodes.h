#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/import/findings.h"
#include "sim/import/formats/kubernetes/manifest_job.h"

namespace fairway {

/// Kubernetes' Nodes. A scenario's node has one label, so nodes that pods tell apart become pools with a label each.
class ClusterNodes {
 public:
  explicit ClusterNodes(Findings& findings) : findings_{findings} {}

  void read(const YamlNode& object);
  /// Room that a pod of another scheduler, or a daemon, holds throughout.
  void set_aside(const std::string& node, const Resources& size) { aside_[node] += size; }
  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  /// Adds the nodes to the findings, and gives each stage the label of its pool.
  void finish(std::vector<ManifestJob>& jobs);

 private:
  struct Node {
    NodeSpec spec;
    NodeTraits traits;
  };

  void name_pools(const std::vector<ManifestJob>& jobs);
  std::string pool_for(const NodeFilter& filter, const Resources& size);

  Findings& findings_;
  std::vector<Node> nodes_;
  std::map<std::string, Resources> aside_;
};

}  // namespace fairway
