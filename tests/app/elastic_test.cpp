#include <fmt/format.h>

#include "tests/app/fixture.h"

namespace fairway::testing {
namespace {

TEST_CASE("an elastic stage doubles its asks every second, from its minimum to its maximum") {
  const Run run =
      run_checked(one_node(30, "apps: [{name: x, am: none, stages: [{work: 1h, count: {min: 2, max: 12}}]}]"));
  const Times held{run.running_at(0),    run.running_at(1000), run.running_at(2000),
                   run.running_at(3000), run.running_at(4000), run.running_at(9000)};
  CHECK(held == Times{2, 3, 5, 9, 12, 12});
}

TEST_CASE("with 24 of its 26 executors an elastic job takes at most 15 % longer, and a fixed one twice as long") {
  const auto end = [](int slots, const char* stage) {
    const std::string apps = fmt::format("apps: [{{name: x, am: none, stages: [{{{}}}]}}]", stage);
    return run_checked(one_node(slots, apps)).result.end;
  };
  const char* elastic = "work: 260m, count: {min: 2, max: 26}";
  CHECK(end(26, elastic) == 605'000);
  CHECK(end(24, elastic) > end(26, elastic));
  CHECK(end(24, elastic) <= end(26, elastic) * 115 / 100);
  CHECK(end(24, "count: 26, duration: 10m") == 1'200'000);
}

TEST_CASE("an elastic stage costs the same events however finely its work is sliced") {
  const auto events = [](const char* task) {
    const auto apps =
        fmt::format("apps: [{{name: x, stages: [{{work: 1000h, task: {}, count: {{max: 500}}}}]}}]", task);
    return run_yaml(one_node(9, apps)).result.events;
  };
  CHECK(events("1ms") < 40);
  CHECK(events("10m") < 40);
}

TEST_CASE("asks are withdrawn when the last slice is taken") {
  const Evaluation run = evaluate_yaml(
      one_node(2, "apps: [{name: x, am: none, stages: [{work: 4m, task: 1m, count: {min: 2, max: 4}}]}]"));
  CHECK(run.result.allocations == 2);
  CHECK(run.metrics.apps[0].pending == 59'000);
  CHECK(run.result.end == 120'000);
}

TEST_CASE("an idle executor is freed after the timeout, but not below the minimum") {
  const auto run_with = [](int least) {
    return run_checked(one_node(4, fmt::format("apps: [{{name: x, am: none, running: true, stages: [{{work: 101s, "
                                               "task: 100s, idle-timeout: 10s, count: {{min: {}, max: 2}}}}]}}]",
                                               least)));
  };
  CHECK(run_with(1).running_at(10'999) == 2);
  CHECK(run_with(1).running_at(11'000) == 1);
  CHECK(run_with(2).running_at(99'000) == 2);
}

TEST_CASE("a lost executor loses only its slice") {
  const Run run = run_checked(one_node(1, R"(
apps: [{name: x, am: none, stages: [{work: 100s, task: 10s, count: 1}]}]
events: [{at: 57s, remove-node: n, add-node: {name: m, memory: 1Gi}}])"));
  CHECK(run.app("x").end == 107'000);
}

TEST_CASE("with reuse, the next stage inherits the containers that it can use") {
  const auto run_with = [](const char* second) {
    return run_checked(one_node(8, fmt::format(R"(
apps:
  - name: x
    am: none
    stages: [{{name: map, work: 2m, count: 4, reuse: true}}, {{name: reduce, after: [map], {}}}])",
                                               second)));
  };
  const Run inherits = run_with("count: 2, duration: 10s");
  CHECK(inherits.containers.size() == 4);
  CHECK(inherits.running_at(35'000) == 2);
  CHECK(inherits.app("x").end == 40'000);
  CHECK(run_with("count: 2, duration: 10s, memory: 2Gi").tasks("x", "reduce").size() == 2);
}

TEST_CASE("a fixed stage with reuse runs one task after another in a container") {
  const Run run =
      run_checked(one_node(2, "apps: [{name: x, am: none, stages: [{count: 6, duration: 10s, reuse: true}]}]"));
  CHECK(run.containers.size() == 2);
  CHECK(run.app("x").end == 30'000);
}

}  // namespace
}  // namespace fairway::testing
