#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scheduler/base/diagnostic.h"
#include "sim/scenario/scenario.h"

namespace fairway {

/// What a change does to the apps. They apply in the order of these fields.
struct WorkloadEdits {
  std::map<std::string, std::string> moved_users;  ///< To which queue.
  std::vector<std::string> only_queues;
  std::map<std::string, double> queue_loads;  ///< A factor on the number of a queue's apps.
  std::optional<std::pair<Millis, Millis>> slice;

  [[nodiscard]] bool empty() const {
    return moved_users.empty() && only_queues.empty() && queue_loads.empty() && !slice;
  }
};

/// Throws `InputError` for a user or a queue that has no apps.
void edit_workload(Scenario& scenario, const WorkloadEdits& edits, const Warn& warn);

}  // namespace fairway
