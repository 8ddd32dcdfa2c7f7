#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/scenario/measures/metrics.h"
#include "sim/scenario/workload/workload.h"

namespace fairway {

/// One duration, over the apps that have it both in their record and in the run.
struct ReplayedTime {
  std::int64_t apps = 0;
  double recorded_sum = 0;
  double simulated_sum = 0;
  double error_sum = 0;  ///< Of each app's distance from its record.

  [[nodiscard]] Millis mean(double sum) const;
};

struct ReplayedGroup {
  std::string name;
  std::int64_t apps = 0;
  std::int64_t unfinished = 0;  ///< They ended in the record, and did not finish in the run.
  ReplayedTime admission;       ///< From submission to the first container.
  ReplayedTime run_time;        ///< From there to the end.
  ReplayedTime turnaround;      ///< Both.
};

/// Simulated against recorded times: each leaf queue that has any, then the cluster. Empty if no app has a record.
std::vector<ReplayedGroup> compare_with_record(const Workload& workload, const Metrics& metrics);

}  // namespace fairway
