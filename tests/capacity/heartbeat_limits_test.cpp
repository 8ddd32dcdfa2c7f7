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

TEST_CASE("a heartbeat that Hadoop would never leave is ended, with a warning") {
  const Run run = run_checked(R"(until: 10m
cluster: {nodes: [{name: n, count: 2, memory: 22Gi, vcores: 12, gpus: 8}]}
scheduler:
  queues:
    a: {capacity: 12}
    b:
      capacity: 60
      queues:
        b1: {capacity: 75, maximum-capacity: 91, queues: {x: {capacity: 13, user-limit-factor: -1}, y: {capacity: 87}}}
        b2: {capacity: 25}
    c: {capacity: 28}
  properties:
    yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: -1
    yarn.scheduler.capacity.node-locality-delay: 0
apps:
  - {name: other, queue: a, stages: [{count: 60, memory: 2Gi, duration: 280}]}
  - {name: local, queue: x, user: cy, submit: 8, stages: [{count: 23, memory: 2Gi, duration: 194, nodes: [n-1]}]}
  - {name: small, queue: x, stages: [{memory: 2Gi, duration: 218}]}
)");
  REQUIRE(run.warnings.size() == 1);
  CHECK(run.warnings.front().find("would hang") != std::string::npos);
}

}  // namespace
}  // namespace fairway::testing
