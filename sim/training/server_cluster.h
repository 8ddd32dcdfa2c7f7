#pragma once

#include <string>
#include <vector>

#include "sim/training/local_cluster.h"
#include "sim/training/loopback.h"

namespace fairway {

struct ServerSpec {
  LocalTask task;  ///< `CUDA_VISIBLE_DEVICES` in its environment gives the server its GPUs.
  int cpus = 1;
};

/// A local cluster of small built-in servers, each of which reports its devices.
class ServerCluster {
 public:
  /// Each server takes over one of `listeners`, so no port can be lost between its choice and its use.
  /// Returns once the first server has gathered the devices of all. Throws, and then leaves no process.
  ServerCluster(const std::vector<ServerSpec>& servers, std::vector<Listener> listeners);

  /// "host:port", in task order.
  [[nodiscard]] const std::vector<std::string>& targets() const { return targets_; }
  /// By task: "CPU:0", "GPU:3".
  [[nodiscard]] const std::vector<std::vector<std::string>>& devices() const { return devices_; }
  [[nodiscard]] std::vector<pid_t> process_ids() const { return processes_.process_ids(); }

 private:
  LocalCluster processes_;
  std::vector<std::string> targets_;
  std::vector<std::vector<std::string>> devices_;
};

}  // namespace fairway
