#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/import/findings.h"
#include "sim/import/formats/kubernetes/manifest_pod.h"

namespace fairway {

/// Gathers Volcano's queues from any number of files, and turns them into a tree of weighted queues.
class ManifestQueues {
 public:
  explicit ManifestQueues(Findings& findings) : findings_{findings} {}

  void read(const YamlNode& document);
  /// Kueue's ClusterQueue, below its cohort.
  void read_cluster_queue(const YamlNode& document);
  /// Whether a queue has a setting that weighted queues cannot express.
  [[nodiscard]] bool needs_volcano() const { return needs_volcano_; }
  /// After the last `read`. The full path of the queue that a job at `origin` names. Throws if Volcano would refuse it.
  std::string admit(const std::string& name, const Origin& origin);
  /// After the last `admit`.
  void write_settings();

 private:
  struct Queue {
    std::string parent;
    std::vector<std::string> hierarchy;  ///< From the annotation, without the root.
    std::vector<double> hierarchy_weights;
    std::optional<int> weight;
    Amounts deserved;
    Amounts capability;
    bool is_open = true;
    Origin origin;
    bool is_reclaimable = true;
  };
  struct Branch {
    std::vector<std::string> children;
    std::optional<double> weight;
    bool is_reclaimable = true;
    Amounts deserved;
    Amounts capability;
  };

  [[nodiscard]] std::vector<std::string> steps_to(const std::string& name) const;
  /// Returns its path.
  std::string plant(const std::string& name);
  void plant_all();
  void weigh_children(const std::string& path);

  Findings& findings_;
  std::map<std::string, Queue> queues_;
  bool any_declared_ = false;
  bool needs_volcano_ = false;
  bool reclaims_ = false;
  std::set<std::string> unmodelled_;
  std::map<std::string, Branch> tree_;  ///< By path.
};

}  // namespace fairway
