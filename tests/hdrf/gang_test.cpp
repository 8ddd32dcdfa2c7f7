#include <doctest/doctest.h>

#include "tests/hdrf/fixture.h"

namespace fairway::testing {
namespace {

constexpr const char* kNodes = "{count: 4, memory: 64Gi, vcores: 32, gpus: 8}";
constexpr const char* kWholeCluster = "count: 4, gpus: 8, duration: 600";

TEST_CASE("two gangs that each need every GPU run one after the other") {
  const std::string stages = std::string{"gang: true, stages: [{"} + kWholeCluster + "}]}";
  const Run run = run_hdrf(kNodes, kEqualQueues, "{name: x, queue: a, " + stages + ", {name: y, queue: b, " + stages);
  CHECK(run.starts("x") == Times(4, 0));
  CHECK(run.starts("y") == Times(4, 600'000));
}

TEST_CASE("a stream of small jobs does not starve a gang") {
  std::string apps = job("gang", "gang: true, submit: 100", kWholeCluster);
  for (int small = 0; small < 40; ++small) {
    apps += job("s" + std::to_string(small), "submit: " + std::to_string(small * 30), "gpus: 1, duration: 100");
  }
  CHECK(run_hdrf(kNodes, "", apps).starts("gang") == Times(4, 190'000));
}

TEST_CASE("small jobs and gangs backfill only if they cannot delay the gang") {
  const Run run = run_hdrf(
      kNodes, "",
      job("first", "", "gpus: 8, duration: 100") + job("gang", "gang: true, submit: 1", kWholeCluster) +
          job("long", "submit: 10", "gpus: 1, duration: 91") + job("short", "submit: 10", "gpus: 1, duration: 90") +
          job("pair", "submit: 10, gang: true", "count: 2, gpus: 8, duration: 90") +
          job("cpu", "submit: 10", "duration: 1h"));
  for (const char* app : {"short", "pair", "cpu"}) CHECK(run.app(app).start == 10'000);
  CHECK(run.app("gang").start == 100'000);
  CHECK(run.app("long").start == 700'000);
}

TEST_CASE("a gang waits for its queue's maximum, and small jobs of that queue do not starve it") {
  const Run run =
      run_hdrf(kTenSlots, "queues: {a: {weight: 1, maximum-capacity: 40}, b: {weight: 1}}",
               job("one", "queue: a", "duration: 30") + job("many", "queue: a", "count: 90, duration: 100") +
                   job("gang", "queue: a, gang: true, submit: 1", "count: 4, duration: 10") +
                   job("other", "queue: b, submit: 2", "count: 6, duration: 1h"));
  CHECK(run.starts("gang") == Times(4, 100'000));
  CHECK(run.starts("other") == Times(6, 2'000));
}

TEST_CASE("a gang that needs the room of masters waits for their apps to drain") {
  std::string apps = job("gang", "gang: true, submit: 1", "count: 10, duration: 10");
  for (int small = 0; small < 20; ++small) {
    apps += "{name: s" + std::to_string(small) + ", submit: " + std::to_string(small * 30) +
            ", stages: [{name: m, duration: 50}, {name: r, duration: 50, after: [m]}]},";
  }
  const Run run = run_hdrf(kTenSlots, "", apps);
  CHECK(run.starts("gang") == Times(10, 100'000));
  CHECK(run.result.ending == Ending::kAllAppsEnded);
}

TEST_CASE("no room is kept for a gang behind work that never ends") {
  const Run run =
      run_hdrf(kNodes, "",
               job("service", "", "gpus: 1, duration: forever") + job("gang", "gang: true, submit: 1", kWholeCluster) +
                   job("x", "submit: 2", "gpus: 8, duration: 1h"));
  CHECK(run.app("x").start == 2'000);
}

TEST_CASE("min-available tasks start together, and the rest as room appears") {
  const Run run =
      run_hdrf(kNodes, "",
               job("first", "", "count: 2, gpus: 8, duration: 100") +
                   job("gang", "gang: true, min-available: 3, submit: 1", "count: 5, gpus: 8, duration: 600"));
  CHECK(run.starts("gang") == Times{100'000, 100'000, 100'000, 100'000, 700'000});
}

TEST_CASE("a gang that can never fit fails at once") {
  const Run run = run_hdrf(kNodes, "queues: {a: {weight: 1, maximum-capacity: 50}, b: {weight: 1}}",
                           job("nodes", "queue: b, gang: true", "count: 5, gpus: 5, duration: 1") +
                               job("queue", "queue: a, gang: true", "count: 3, gpus: 8, duration: 1"));
  for (const AppRow& app : run.apps) {
    CHECK(app.outcome == "failed");
    CHECK(app.end == 0);
  }
}

}  // namespace
}  // namespace fairway::testing
