#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

/// One node of 12 GiB, which hands out one container a second.
Run run_ordered(const std::string& scheduler, const std::string& apps) {
  return run_checked("until: 30\ncluster: {nodes: [{memory: 12Gi, vcores: 12}]}\nscheduler:\n" + scheduler +
                     "\napps:\n" + apps);
}

std::string greedy(const std::string& name, const std::string& fields = "queue: default") {
  return "  - {name: " + name + ", " + fields + ", am: none, stages: [{count: 20, duration: forever}]}\n";
}

/// The app of each container in turn; every name is one letter.
std::string turns(const Run& run) {
  std::string letters;
  for (const ContainerRow& row : run.containers) letters += row.app;
  return letters;
}

std::string one_queue(const std::string& order) {
  return "  queues: {default: {capacity: 100, maximum-am-resource-percent: 1, ordering-policy: " + order + "}}\n";
}

TEST_CASE("fifo serves the oldest app until it wants no more") {
  CHECK(turns(run_ordered(one_queue("fifo"), greedy("a") + greedy("b"))) == "aaaaaaaaaaaa");
}

TEST_CASE("fair serves the app that holds least") {
  CHECK(turns(run_ordered(one_queue("fair"), greedy("a") + greedy("b", "submit: 4"))) == "aaaabbbbabab");
}

TEST_CASE("a higher priority goes first, up to the cluster's highest") {
  const std::string apps = greedy("a", "priority: 2") + greedy("b", "priority: 5, submit: 4");
  CHECK(turns(run_ordered(one_queue("fifo") + "  properties: {yarn.cluster.max-application-priority: 5}", apps)) ==
        "aaaabbbbbbbb");
  CHECK(turns(run_ordered(one_queue("fifo") + "  properties: {yarn.cluster.max-application-priority: 2}", apps)) ==
        "aaaaaaaaaaaa");
}

TEST_CASE("within an app the lower stage priority goes first") {
  const Run run = run_ordered(one_queue("fifo"), R"(
  - {name: a, am: none, stages: [{name: late, priority: 9, duration: 5}, {name: soon, priority: 2, count: 2, duration: 5}]}
)");
  CHECK(run.starts("a", "late") == Times{2000});
}

const std::string kTwoQueues =
    "  queues: {a: {capacity: 25, user-limit-factor: 4, priority: 1}, b: {capacity: 75, user-limit-factor: 4}}\n";

TEST_CASE("the queue that uses least of its guarantee goes next, and the larger on a tie") {
  CHECK(turns(run_ordered(kTwoQueues, greedy("a", "queue: a") + greedy("b", "queue: b"))) == "babbbabbbabb");
}

TEST_CASE("a queue's priority counts only until it has its guarantee") {
  const std::string by_priority = "  properties: {yarn.scheduler.capacity.root.ordering-policy: priority-utilization}";
  CHECK(turns(run_ordered(kTwoQueues + by_priority, greedy("a", "queue: a") + greedy("b", "queue: b"))) ==
        "aaabbbbbbbbb");
}

}  // namespace
}  // namespace fairway::testing
