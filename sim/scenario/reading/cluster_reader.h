#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/reading/size_reader.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// Reads the nodes of a scenario: those of `cluster:`, and those that `events:` add and remove.
class ClusterReader {
 public:
  static constexpr std::int64_t kMostNodes = 1'000'000;

  ClusterReader(Scenario& scenario, SizeReader& sizes) : scenario_{scenario}, sizes_{sizes} {}

  void read_cluster(const YamlNode& map);
  /// After the cluster and the workload.
  void read_events(const YamlField& list);

 private:
  void read_group(const YamlNode& map, std::vector<NodeSpec>& nodes);
  ScenarioEvent read_event(const YamlNode& map);
  void check_membership() const;

  Scenario& scenario_;
  SizeReader& sizes_;
  std::int64_t node_count_ = 0;
  std::map<std::string, std::string> blocks_of_racks_;
};

}  // namespace fairway
