#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/import/formats/kubernetes/cluster_nodes.h"
#include "sim/import/formats/kubernetes/manifest_job.h"

namespace fairway {

/// The Pods and PodGroups of a live cluster: the times of the jobs that own them, and jobs where no object does.
class LivePods {
 public:
  LivePods(ClusterNodes& nodes, ImportNotes& notes) : nodes_{nodes}, notes_{notes} {}

  void read_pod_object(const YamlNode& object);
  void read_group(const YamlNode& object);
  [[nodiscard]] bool empty() const { return groups_.empty(); }
  [[nodiscard]] bool has_pod_groups() const { return has_pod_groups_; }
  void complete(std::vector<ManifestJob>& jobs);

 private:
  struct Group {
    std::optional<ManifestJob> declared;  ///< By the PodGroup.
    std::optional<ManifestJob> of_pods;
    std::string owner;
    int min_member = 0;
    bool has_unfinished = false;
  };

  ClusterNodes& nodes_;
  ImportNotes& notes_;
  std::map<std::string, Group> groups_;
  bool has_pod_groups_ = false;
};

}  // namespace fairway
