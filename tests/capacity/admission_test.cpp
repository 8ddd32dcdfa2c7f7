#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

/// Four apps of one user, each a master of 2 GiB and a task of 20 s, on 40 GiB.
Run run_four_apps(const std::string& settings) {
  std::string yaml = "cluster: {nodes: [{memory: 40Gi, vcores: 40}]}\nscheduler: {queues: {default: {capacity: 100, " +
                     settings + "}}}\napps:\n";
  for (const char* name : {"a", "b", "c", "d"}) {
    yaml += std::string{"  - {name: "} + name + ", am: {memory: 2Gi}, stages: [{duration: 20}]}\n";
  }
  return run_checked(yaml);
}

int masters_at_first(const std::string& settings) { return run_four_apps(settings).running_at(15'000, {}, "am"); }

TEST_CASE("masters may take their percent of the queue") {
  CHECK(masters_at_first("maximum-am-resource-percent: 0.1") == 2);
  CHECK(masters_at_first("maximum-am-resource-percent: 0.16") == 3);
  CHECK(masters_at_first("maximum-am-resource-percent: 0.5") == 4);
}

TEST_CASE("the first master is admitted however low the limit") {
  CHECK(masters_at_first("maximum-am-resource-percent: 0.001") == 1);
}

TEST_CASE("one user's masters have a limit of their own") {
  CHECK(masters_at_first("maximum-am-resource-percent: 0.25, user-limit-factor: 0.5") == 2);
}

TEST_CASE("a waiting master starts at the heartbeat after another app has left") {
  const Run run = run_four_apps("maximum-am-resource-percent: 0.001");
  CHECK(run.app("a").end == 22'000);
  CHECK(run.app("b").start == 23'000);
}

TEST_CASE("apps past max-parallel-apps wait their turn") {
  const Run run = run_four_apps("maximum-am-resource-percent: 1, max-parallel-apps: 3");
  CHECK(run.running_at(15'000, {}, "am") == 3);
  CHECK(run.app("d").start > run.app("a").end);
  CHECK(run.app("d").outcome == "finished");
}

TEST_CASE("apps past maximum-applications are rejected") {
  const Run run = run_four_apps("maximum-applications: 3");
  CHECK(run.app("c").outcome == "finished");
  CHECK(run.app("d").outcome == "rejected");
  CHECK(run.app("d").refusal == "max-applications");
}

}  // namespace
}  // namespace fairway::testing
