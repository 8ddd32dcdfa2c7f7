#include <doctest/doctest.h>

#include "tests/hdrf/fixture.h"

namespace fairway::testing {
namespace {

std::string two_apps() { return job("x", "queue: a", kManyLong) + job("y", "queue: b", kManyLong); }

TEST_CASE("weights, or capacities as weights, divide the cluster") {
  for (const char* queues : {"{a: {weight: 4}, b: {}}", "{a: {capacity: 80}, b: {capacity: 20}}",
                             "{a: {capacity: 8w}, b: {capacity: 2w}}", "{a: {weight: 80}, b: {capacity: 20}}"}) {
    CAPTURE(queues);
    const Run run = run_hdrf(kTenSlots, std::string{"queues: "} + queues, two_apps());
    CHECK(run.running_at(0, "x") == 8);
    CHECK(run.running_at(0, "y") == 2);
  }
}

TEST_CASE("a bad weight is refused at its line") {
  for (const std::string weight : {"-1", "heavy", "NaN"}) {
    CHECK_THROWS_WITH_AS(run_hdrf(kTenSlots, "queues: {a: {weight: " + weight + "}}", ""),
                         doctest::Contains("a.weight"), InputError);
  }
}

TEST_CASE("maximums hold, at a parent too, and a queue with no capacity gets what is left") {
  const Run run = run_hdrf(
      kTenSlots, "queues: {p: {capacity: 100, maximum-capacity: 70, queues: {a: {weight: 1}}}, b: {capacity: 0}}",
      two_apps());
  CHECK(run.running_at(0, "x") == 7);
  CHECK(run.running_at(0, "y") == 3);
}

TEST_CASE("asks are not rounded up, and start and end without heartbeats") {
  const Run run = run_hdrf("{memory: 1Gi, vcores: 1}", "",
                           job("x", "submit: 5ms", "count: 5, memory: 100, vcores: 0.25, duration: 10ms"));
  CHECK(run.starts() == Times{5, 5, 5, 5, 15});
  CHECK(run.containers[0].size.memory_mib() == 100);
}

TEST_CASE("fractions share one device and never span two") {
  const char* node = "{memory: 10Gi, vcores: 10, gpus: 2}";
  CHECK(run_hdrf(node, "", job("x", "", "count: 9, gpus: 0.6, duration: 1m")).running_at(0) == 2);
  CHECK(run_hdrf(node, "", job("x", "", "count: 9, gpus: 0.5, duration: 1m")).running_at(0) == 4);
}

TEST_CASE("an ask larger than every node fails its app") {
  CHECK(run_hdrf(kTenSlots, "", job("x", "", "memory: 11Gi, duration: 1m")).app("x").refusal == "invalid-request");
}

TEST_CASE("named nodes and racks are preferred, and binding without relax") {
  const char* nodes = "{name: a, memory: 2Gi, vcores: 2}, {name: b, count: 2, memory: 1Gi, vcores: 1, rack: r}";
  CHECK(run_hdrf(nodes, "", job("x", "", "count: 3, nodes: [b-1], duration: 1m")).nodes() == Names{"b-1", "b-0", "a"});
  CHECK(run_hdrf(nodes, "", job("x", "", "count: 3, racks: [r], relax: false, duration: 1m")).starts() ==
        Times{0, 0, 60'000});
}

TEST_CASE("a label is exclusive unless shared, and then its own work goes first") {
  const auto run = [](const std::string& shared) {
    return run_yaml("cluster: {nodes: [{memory: 1Gi, vcores: 1}, {name: g, memory: 4Gi, vcores: 4, label: g}], " +
                    shared + "}\nscheduler: {policy: hdrf}\napps: [" + job("plain", "", kManyLong) +
                    job("own", "label: g", "count: 3, duration: 1h") + "]");
  };
  CHECK(run("").running_at(0, "plain") == 1);
  CHECK(run("shared-labels: [g]").running_at(0, "plain") == 2);
  CHECK(run("shared-labels: [g]").running_at(0, "own") == 3);
}

TEST_CASE("tasks of a lost node start again on a new one") {
  const Run run =
      run_hdrf("{name: a, memory: 2Gi, vcores: 2}", "", "{name: x, stages: [{duration: 1m}]}",
               "events: [{at: 10s, remove-node: a}, {at: 20s, add-node: {name: b, memory: 2Gi, vcores: 2}}]");
  CHECK(run.starts() == Times{0, 20'000});
  CHECK(run.app("x").end == 80'000);
}

TEST_CASE("a refresh changes the weights, and a bad one is refused") {
  const auto run = [](const std::string& weight) {
    return run_hdrf(kTenSlots, kEqualQueues, two_apps(),
                    "events: [{at: 10m, set: {yarn.scheduler.capacity.root.a.weight: " + weight + "}}]");
  };
  CHECK(run("4").running_at(3'600'000, "x") == 8);
  CHECK(run("-4").running_at(3'600'000, "x") == 5);
  CHECK(run("-4").warned("refused"));
}

TEST_CASE("a killed app's asks are void, and its room goes to others") {
  const Run run = run_hdrf(kTenSlots, kEqualQueues, two_apps(), "events: [{at: 1m, kill-app: x}]");
  CHECK(run.tasks("x").size() == 5);
  CHECK(run.running_at(60'000, "y") == 10);
}

TEST_CASE("masters never crowd out all tasks") {
  for (const std::string memory : {"1Gi", "8Gi"}) {
    std::string apps;
    for (int app = 0; app < 30; ++app) {
      apps += "{name: x" + std::to_string(app) + ", stages: [{count: 2, memory: " + memory + ", duration: 1m}]},";
    }
    CHECK(run_hdrf(kTenSlots, "", apps).result.ending == Ending::kAllAppsEnded);
  }
}

TEST_CASE("settings that only the capacity policy honours are named") {
  const Run run =
      run_hdrf(kTenSlots, "queues: {a: {capacity: 100, user-limit-factor: 0.5}}", job("x", "queue: a", kManyLong));
  CHECK(run.running_at(0) == 10);
  CHECK(run.warned("ignores yarn.scheduler.capacity.root.a.user-limit-factor"));
  CHECK(run_hdrf(kTenSlots, kEqualQueues, two_apps()).warnings.empty());
}

}  // namespace
}  // namespace fairway::testing
