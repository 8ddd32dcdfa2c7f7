#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/base/time.h"
#include "scheduler/resource/resources.h"

namespace fairway {

/// The kind of container that a stage or a master wants.
struct Request {
  Resources size;
  int priority = 1;  ///< Lower first; a master's is 0.
  std::optional<std::string> label;
  std::vector<std::string> racks;
  std::vector<std::string> nodes;
  bool relax = true;                    ///< May go elsewhere than the named racks and nodes.
  std::vector<std::string> gpu_models;  ///< Empty: any.
  Millis expected_duration = kForever;  ///< The most that one container will run, where that is known.
  bool in_rendezvous = false;           ///< Its containers work only while all their peers have one too.
  std::optional<int> min_count;         ///< Of an elastic stage: it goes on working with this many containers.
};

/// The parts of the network, from the smallest up.
enum class NetworkLevel : std::uint8_t { kRack, kBlock, kCluster };

/// How close together a gang's tasks lie.
struct Topology {
  NetworkLevel preferred = NetworkLevel::kCluster;  ///< Never above `required`.
  NetworkLevel required = NetworkLevel::kCluster;
};

/// What a scheduler is told of an app when it is submitted.
struct Submission {
  std::string name;
  std::string queue = "default";
  std::string user = "user";
  std::optional<int> priority;  ///< Higher first; empty for the queue's default.
  std::optional<std::string> label;
  std::optional<Request> master;  ///< Empty for an unmanaged app.
  bool keeps_containers = false;  ///< Its tasks outlive the loss of its master.
  /// How many tasks, over all stages, must start in one millisecond or not at all; 0 when it is no gang.
  int gang_size = 0;
  Topology topology;
};

}  // namespace fairway
