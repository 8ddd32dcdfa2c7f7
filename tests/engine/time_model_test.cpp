#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

const std::string kOneNode = "cluster: {nodes: [{name: n, memory: 16Gi, vcores: 16}]}\n";

TEST_CASE("nodes heartbeat in file order, spread evenly over the interval and rounded down") {
  const Run run = run_checked(R"(
cluster: {heartbeat: 2s, nodes: [{name: n, count: 3, memory: 8Gi, vcores: 8}]}
apps: [{name: job, am: none, stages: [{count: 4, duration: 10}]}]
)");
  CHECK(run.starts() == Times{0, 666, 1333, 2000});
  CHECK(run.nodes() == Names{"n-0", "n-1", "n-2", "n-0"});
}

TEST_CASE("a submission comes before the heartbeat of its millisecond") {
  CHECK(run_checked(kOneNode + "apps: [{name: job, submit: 5000ms, stages: [{duration: 1}]}]").app("job").start ==
        5000);
  CHECK(run_checked(kOneNode + "apps: [{name: job, submit: 5001ms, stages: [{duration: 1}]}]").app("job").start ==
        6000);
}

TEST_CASE("a container is freed at its node's first heartbeat once it is due, and runs at least a millisecond") {
  const auto end_of = [](const std::string& duration) {
    return run_checked(kOneNode + "apps: [{name: job, am: none, stages: [{duration: " + duration + "}]}]")
        .app("job")
        .end;
  };
  CHECK(end_of("3000ms") == 3000);
  CHECK(end_of("3001ms") == 4000);
  CHECK(end_of("0") == 1000);
}

TEST_CASE("a heartbeat frees before it assigns") {
  const Run run =
      run_checked(kOneNode + "apps: [{name: job, am: none, stages: [{count: 2, memory: 16Gi, duration: 5}]}]");
  CHECK(run.starts() == Times{0, 5000});
}

TEST_CASE("a master asks after the heartbeat that started it or ended a stage, and leaves at the next") {
  const Run run = run_checked(kOneNode + R"(
apps: [{name: job, stages: [{name: map, duration: 5}, {name: reduce, duration: 5, after: [map]}]}]
)");
  CHECK(run.starts("job", "am") == Times{0});
  CHECK(run.starts("job") == Times{1000, 7000});
  CHECK(run.app("job").end == 13'000);
  CHECK(run.result.ending == Ending::kAllAppsEnded);
}

TEST_CASE("a stage waits for every stage that it names") {
  const Run run = run_checked(kOneNode + R"(
apps:
  - {name: job, am: none, stages: [{name: a, duration: 20}, {name: b, duration: 5}, {name: c, duration: 1, after: [a, b]}]}
)");
  CHECK(run.starts("job", "c") == Times{21'000});
}

TEST_CASE("what is due at until still happens") {
  const std::string job = kOneNode + "apps: [{name: job, am: none, stages: [{duration: 10}]}]\n";
  CHECK(run_checked(job + "until: 10000ms").app("job").outcome == "finished");
  const Run cut = run_checked(job + "until: 9999ms");
  CHECK(cut.app("job").outcome == "running");
  CHECK(cut.result.ending == Ending::kReachedUntil);
}

TEST_CASE("a run that can no longer change ends") {
  const Run run = run_checked(kOneNode + "apps: [{name: job, stages: [{count: 3, memory: 8Gi, duration: forever}]}]");
  CHECK(run.result.ending == Ending::kStuck);
  CHECK(run.running_at(kForever - 1) == 1);
}

TEST_CASE("an ask larger than every node fails its app at once") {
  const Run run = run_checked(kOneNode + "apps: [{name: job, submit: 2, stages: [{memory: 17Gi, duration: 1}]}]");
  CHECK(run.app("job").outcome == "failed");
  CHECK(run.app("job").refusal == "invalid-request");
  CHECK(run.app("job").end == 2000);
}

}  // namespace
}  // namespace fairway::testing
