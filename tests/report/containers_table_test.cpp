#include "sim/report/run/containers_table.h"

#include <doctest/doctest.h>

#include <sstream>

#include "tests/support/run.h"

namespace fairway::testing {
namespace {

constexpr const char* kMixedLengths = R"(
until: 5m
cluster:
  nodes: [{name: n, count: 8, memory: 16Gi, vcores: 16}]
scheduler:
  properties:
    yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 9
apps:
  - {name: early, stages: [{count: 3, duration: 1s}]}
  - {name: service, submit: 5s, stages: [{count: 2, duration: forever}, {name: slow, count: 9, duration: 100s}]}
  - {name: doomed, submit: 6s, stages: [{count: 4, duration: 1h}]}
  - {name: churn, submit: 9s, stages: [{count: 2500, duration: 2s}]}
events:
  - {at: 30s, remove-node: n-3}
  - {at: 50s, kill-app: doomed}
)";

TEST_CASE("the containers table is the same however few rows stay in memory") {
  for (const std::size_t rows_in_memory : {0, 1, 7, 200, 100'000}) {
    CAPTURE(rows_in_memory);
    std::ostringstream out;
    ContainersTable table{out, rows_in_memory};
    const Run run = run_yaml(kMixedLengths, {.observers = {&table}});
    for (const char* outcome : {"finished", "running", "lost", "killed"}) REQUIRE(run.count(outcome) > 0);
    CHECK(first_difference(run.containers_csv(), out.str()).empty());
  }
}

}  // namespace
}  // namespace fairway::testing
