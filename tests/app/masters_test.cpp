#include "tests/app/fixture.h"

namespace fairway::testing {
namespace {

TEST_CASE("a master asks after its startup and a stage's delay, and lingers after the last stage") {
  const Run run = run_checked(one_node(4, R"(
apps:
  - name: x
    am: {startup: 10s, linger: 1m}
    stages: [{name: a, duration: 5s}, {name: b, duration: 5s, after: [a], delay: 20s}])"));
  CHECK(run.starts("x") == Times{10'000, 35'000});
  CHECK(run.app("x").end == 100'000);
}

TEST_CASE("a master with a heartbeat hears of an end, and asks for the next stage, only when it calls") {
  const Run run = run_checked(one_node(4, R"(
apps:
  - name: x
    am: {startup: 10s, heartbeat: 3s}
    stages: [{name: a, duration: 5s}, {name: b, duration: 5s, after: [a]}])"));
  CHECK(run.starts("x") == Times{10'000, 16'000});
  CHECK(run.app("x").end == 22'000);
}

TEST_CASE("an ask that crosses a grant is served twice, and the master gives the surplus back") {
  const auto run = [](const std::string& heartbeat) {
    return run_checked(R"(
cluster: {nodes: [{memory: 16Gi, vcores: 16}]}
scheduler: {properties: {yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled: false}}
apps: [{name: x, stages: [{count: 4, duration: 1m}], am: {startup: 500ms, heartbeat: )" +
                       heartbeat + "}}]");
  };
  CHECK(run("0").starts("x") == Times{1000, 2000, 3000, 4000});
  // At 4.5 s it knows of the first two tasks only, and asks for the other two again. It hears better at 6.5 s.
  const Run crossed = run("2s");
  CHECK(crossed.starts("x") == Times{1000, 2000, 3000, 4000, 5000, 6000});
  CHECK(crossed.running_at(8000, "x") == 6);
  CHECK(crossed.running_at(9000, "x") == 4);
}

TEST_CASE("a launcher with no tasks runs for its duration, and can be killed meanwhile") {
  const Run run = run_checked(one_node(4, R"(
apps: [{name: x, am: {duration: 90s}}, {name: y, am: {duration: 90s}}]
events: [{at: 30s, kill-app: y}])"));
  CHECK(run.app("x").end == 90'000);
  CHECK(run.app("y").outcome == "killed");
}

TEST_CASE("with keep-containers, tasks outlive their master") {
  const auto killed = [](const std::string& keeps) {
    return run_checked(R"(
cluster: {nodes: [{name: small, memory: 1Gi}, {name: big, memory: 8Gi, vcores: 8}]}
events: [{at: 30s, remove-node: small}]
apps: [{name: x, stages: [{count: 2, memory: 2Gi, duration: 1m}], am: {startup: 5s, keep-containers: )" +
                       keeps + "}}]")
        .count("killed");
  };
  CHECK(killed("true") == 0);
  CHECK(killed("false") == 2);
}

TEST_CASE("running apps hold their containers at time 0, ahead of other apps, and what does not fit is reported") {
  const Run run = run_checked(R"(
until: 1m
cluster: {nodes: [{count: 3, memory: 4Gi, vcores: 4}]}
apps:
  - {name: batch, stages: [{duration: 5s}]}
  - {name: service, running: true, am: {startup: 30s}, stages: [{count: 13, duration: forever}]})");
  CHECK(run.running_at(0, "service") == 11);
  CHECK(run.warned("no room for 2 of its tasks"));
  CHECK_FALSE(run.app("batch").start);
}

TEST_CASE("a heartbeat seed draws the nodes' phases") {
  const auto starts = [](const std::string& seed) {
    return run_checked("cluster: {heartbeat-seed: " + seed + R"(, nodes: [{count: 4}]}
apps: [{name: x, am: none, stages: [{count: 4, duration: 5s}]}])")
        .starts();
  };
  CHECK(starts("1") == starts("1"));
  CHECK(starts("1") != starts("2"));
  CHECK(starts("1").back() < 1000);
}

}  // namespace
}  // namespace fairway::testing
