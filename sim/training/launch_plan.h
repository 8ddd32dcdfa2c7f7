#pragma once

#include <string>
#include <vector>

#include "sim/scenario/workload/app_spec.h"
#include "sim/training/local_cluster.h"
#include "sim/training/placed_job.h"
#include "sim/training/wiring.h"

namespace fairway {

/// A placed job with its wiring: everything that it takes to start each task.
class LaunchPlan {
 public:
  /// Each task's `TF_CONFIG` lists every other, so a plan's text grows with the square of this.
  static constexpr int kMaxTasks = 4096;

  struct Task {
    std::string name;  ///< "worker-1".
    std::string stage;
    std::string role;
    std::size_t group = 0;
    int index = 0;
    bool is_helper = false;
    PlacedTask place;
  };

  /// With `local_ports`, one for each task in order, the tasks are on 127.0.0.1. Without, they have cluster names.
  LaunchPlan(const AppSpec& app, const PlacedJob& job, const std::vector<int>& local_ports,
             const std::vector<OutsideGroup>& outside);

  [[nodiscard]] const std::string& app() const { return app_; }
  [[nodiscard]] const std::string& framework() const { return framework_; }
  [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }
  [[nodiscard]] const Wiring& wiring() const { return wiring_; }
  [[nodiscard]] Environment environment(const Task& task) const;
  [[nodiscard]] LocalTask local_task(const Task& task, const std::vector<std::string>& command) const;

 private:
  std::string app_;
  std::string framework_;
  std::vector<Task> tasks_;
  Wiring wiring_;
};

}  // namespace fairway
