#include "tests/app/fixture.h"

namespace fairway::testing {
namespace {

TEST_CASE("a run that reaches 'until' is stuck only if an app asks and nothing can change") {
  const auto stuck_since = [](const std::string& duration) {
    return run_checked(
               one_node(1, "until: 1h\napps: [{name: x, am: none, stages: [{count: 2, duration: " + duration + "}]}]"))
        .result.stuck_since;
  };
  CHECK(stuck_since("forever") == 0);
  CHECK(stuck_since("2h") == kForever);
}

/// Preemption keeps making room for an app that no node suits, and the borrower keeps taking it back.
std::string endless_preemption(const std::string& further_app) {
  return R"(
cluster: {nodes: [{name: n, memory: 16Gi, vcores: 16}]}
scheduler:
  queues: {a: {capacity: 20, user-limit-factor: 5}, b: {capacity: 80}}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1
apps:
  - {name: borrower, queue: a, am: none, stages: [{count: 15, duration: forever}]}
  - {name: picky, queue: b, am: none, submit: 1m, stages: [{count: 10, duration: 1m, nodes: [gone], relax: false}]}
)" + further_app;
}

TEST_CASE("a run in which preemption recurs for ever ends with a message") {
  const Run run = run_yaml(endless_preemption(""));
  CHECK(run.result.is_thrashing);
  CHECK(run.warned("no work got done"));
}

TEST_CASE("endless preemption does not cut short a task that will finish") {
  const Run run =
      run_yaml(endless_preemption("  - {name: long, queue: b, am: none, running: true, stages: [{duration: 3h}]}"));
  CHECK(run.app("long").outcome == "finished");
  CHECK(run.count("preempted") > 3000);
}

TEST_CASE("a warm start ends although Volcano evicts and places the same pods for ever") {
  const Run run = run_yaml(R"(
until: 10s
cluster: {nodes: [{count: 3, memory: 8Gi, vcores: 12}]}
scheduler:
  policy: volcano
  volcano: {actions: 'enqueue, allocate, backfill, reclaim'}
  queues:
    a: {capacity: 26, queues: {x: {capacity: 6}, y: {capacity: 11, priority: 1}, z: {capacity: 83}}}
    b: {capacity: 74}
apps:
  - {name: small, queue: y, running: true, stages: [{count: {max: 11}, work: 331}]}
  - {name: large, queue: x, running: true, stages: [{duration: 25, memory: 6Gi}]}
)");
  CHECK(run.result.ending == Ending::kReachedUntil);
  CHECK(run.containers.size() < 50);
}

}  // namespace
}  // namespace fairway::testing
