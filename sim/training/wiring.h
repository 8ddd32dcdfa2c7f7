#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/training/resolver.h"

namespace fairway {

using Environment = std::vector<std::pair<std::string, std::string>>;

/// The tasks of one stage.
struct TaskGroup {
  std::string role;  ///< In lower case.
  std::vector<Instance> tasks;
  std::vector<int> ports;  ///< Those that its containers declare.
};

struct TrainingJob {
  std::string framework;  ///< "pytorch", "tensorflow", "mpi" or empty.
  int port = 0;           ///< 0 for the framework's own.
  std::vector<TaskGroup> groups;
};

/// Machines outside the scenario that take a role in the job, after its own tasks.
struct OutsideGroup {
  std::string role;
  std::shared_ptr<const InstanceGroup> instances;
};

/// A task's host name under Volcano: "job-worker-0.job".
std::string task_host(std::string_view job, std::string_view group, int index);

/// Tells each task of a job about the others, as Volcano's plugins do.
class Wiring {
 public:
  explicit Wiring(TrainingJob job, const std::vector<OutsideGroup>& outside = {});

  /// The framework's variables for one task, in the order of Volcano's plugin.
  [[nodiscard]] Environment variables(std::size_t group, int index) const;
  /// The group's declared ports, then the framework's unless it is among them.
  [[nodiscard]] std::vector<int> ports(std::size_t group) const;
  [[nodiscard]] const std::string& address(std::size_t group, int index) const;
  /// By role.
  [[nodiscard]] const ClusterSpec& cluster() const { return cluster_; }
  /// Why some tasks get less wiring than the user may expect.
  [[nodiscard]] std::vector<std::string> gaps() const;

 private:
  [[nodiscard]] int index_in_role(std::size_t group, int index) const;
  [[nodiscard]] std::vector<std::string> addresses(const std::string& role) const;
  [[nodiscard]] int count(const std::string& role) const;
  [[nodiscard]] Environment pytorch(const std::string& role, int index) const;
  [[nodiscard]] Environment tensorflow(const std::string& role, int index) const;
  [[nodiscard]] Environment mpi(const std::string& role) const;

  TrainingJob job_;
  std::vector<std::string> roles_;  ///< Those that the framework knows.
  ClusterSpec cluster_;
};

}  // namespace fairway
