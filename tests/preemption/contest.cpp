#include "tests/preemption/contest.h"

#include <algorithm>

namespace fairway::testing {

Contest& Contest::with(const std::string& name, const std::string& value) {
  properties += "    yarn.resourcemanager.monitor.capacity.preemption." + name + ": " + value + "\n";
  return *this;
}

Contest& Contest::with_scheduler(const std::string& name, const std::string& value) {
  properties += "    yarn.scheduler.capacity." + name + ": " + value + "\n";
  return *this;
}

Contest& Contest::at_full_speed() {
  return with("total_preemption_per_round", "1").with("natural_termination_factor", "1");
}

std::string Contest::yaml() const {
  return "until: 10m\ncluster: {nodes: " + nodes + "}\nscheduler:\n  calculator: memory\n  queues: {" + queues +
         "}\n  properties:\n    yarn.resourcemanager.scheduler.monitor.enable: true\n" + properties + "apps: [" + apps +
         "]\nevents: [" + events + "]\n";
}

Times kills_of(const Run& run) {
  Times times;
  for (const ContainerRow& row : run.containers) {
    if (row.outcome == "preempted") times.push_back(row.end.value_or(-1));
  }
  std::sort(times.begin(), times.end());
  return times;
}

}  // namespace fairway::testing
