#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

int first_heartbeat(const std::string& setting, const std::string& place = {}) {
  const std::string properties = setting.empty() ? "" : "yarn.scheduler.capacity.per-node-heartbeat." + setting;
  return run_checked("until: 0\ncluster: {nodes: [{name: n, memory: 200Gi, vcores: 200}]}\nscheduler: {properties: {" +
                     properties + "}}\napps: [{name: job, am: none, stages: [{count: 150, duration: 9" + place + "}]}]")
      .running_at(0);
}

TEST_CASE("a heartbeat places one container that names no place, unless told otherwise") {
  CHECK(first_heartbeat("") == 1);
  CHECK(first_heartbeat("maximum-offswitch-assignments: 7") == 7);
}

TEST_CASE("a heartbeat places up to a hundred local containers, unless told otherwise") {
  CHECK(first_heartbeat("", ", nodes: [n]") == 100);
  CHECK(first_heartbeat("maximum-container-assignments: 3", ", nodes: [n]") == 3);
  CHECK(first_heartbeat("maximum-container-assignments: -1", ", nodes: [n]") == 150);
  CHECK(first_heartbeat("multiple-assignments-enabled: false", ", nodes: [n]") == 1);
}

}  // namespace
}  // namespace fairway::testing
