#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "scheduler/cluster/policy.h"
#include "sim/engine/devices.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// The default partition, then one for each label that a node has at any time.
std::vector<Partition> partitions_of(const Scenario& scenario);

/// Brings the scenario's nodes into the cluster and takes them out, by name.
class Membership {
 public:
  Membership(const Scenario& scenario, Ledger& ledger, Policy& policy, Devices& devices, const Warn& warn);

  void join_starting_nodes();
  void join(const std::vector<NodeSpec>& nodes, const Origin& origin);
  void remove(const std::string& name);

 private:
  struct Host {
    NodeId node = kNoId;
    PartitionId partition = kDefaultPartition;
  };

  void admit(const NodeSpec& spec, Millis first_heartbeat, const Origin& origin, std::vector<NodeId>& joined);

  const Scenario& scenario_;
  Ledger& ledger_;
  Policy& policy_;
  Devices& devices_;
  const Warn& warn_;
  std::unordered_map<std::string, Host> hosts_;
};

}  // namespace fairway
