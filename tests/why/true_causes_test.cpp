#include <doctest/doctest.h>

#include "tests/support/sandbox.h"
#include "tests/why/fixture.h"

namespace fairway::testing {
namespace {

constexpr const char* kBehindABigJob = R"(
cluster: {nodes: [{count: 4, memory: 9Gi, vcores: 9}]}
scheduler: {properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.5}}
apps:
  - {name: big, user: ann, am: none, stages: [{count: 160, memory: 2Gi, duration: 1m}]}
  - {name: small, user: ann, am: none, submit: 30s, stages: [{count: 2, memory: 2Gi, duration: 1m}]}
  - {name: next, user: bob, am: none, after: [big], stages: [{duration: 1m}]}
)";

TEST_CASE("an app behind a big one waits for the order, though each node has crumbs free") {
  const Diagnosis diagnosis = ask_why(kBehindABigJob, "small");
  CHECK(first_cause(diagnosis.waits) == "order");
  CHECK(diagnosis.waits.causes.front().detail.find("big") != std::string::npos);
  CHECK(fix_of(diagnosis, "ordering-policy") != nullptr);
}

TEST_CASE("a cause that a rerun refutes gives way to the one that a rerun confirms") {
  // Two of ann's apps run at once, and slowly, since the queue is capped. A third would only stand behind them.
  const Scenario scenario = read_scenario_text(R"(
cluster: {nodes: [{count: 4, memory: 16Gi, vcores: 16}]}
scheduler:
  queues:
    a: {capacity: 25, maximum-capacity: 25, user-limit-factor: 9, max-parallel-apps: 2}
    b: {capacity: 75}
apps: [{name: j, queue: a, am: none, every: 1s, times: 3, stages: [{count: 64, duration: 5m}]}]
)");
  const std::string last = scenario.workload->app(2).submission.name;
  CHECK(time_on(ask_why(scenario, last, {.tries_fixes = false, .confirms_cause = false}).waits,
                Cause::kMaxParallelApps) > 0);
  const Diagnosis diagnosis = ask_why(scenario, last);
  CHECK(first_cause(diagnosis.waits) == "queue-maximum");
  CHECK(fix_of(diagnosis, "maximum-capacity") != nullptr);
  Millis sum = 0;
  for (const WaitCause& cause : diagnosis.waits.causes) sum += cause.ms;
  CHECK(sum == diagnosis.waits.waited_ms);
}

TEST_CASE("two limits that bind together are not taken for a full cluster") {
  const Diagnosis diagnosis = ask_why(R"(
cluster: {nodes: [{count: 4, memory: 16Gi, vcores: 16}]}
scheduler: {queues: {a: {capacity: 25, maximum-capacity: 25, user-limit-factor: 1}, b: {capacity: 75}}}
apps: [{name: j, queue: a, am: none, stages: [{count: 64, duration: 5m}]}]
)",
                                      "j");
  CHECK(first_cause(diagnosis.waits) == "queue-maximum");
}

TEST_CASE("an app that is late because of its predecessor says so") {
  Sandbox box;
  CHECK(invoke_fairway({"why", box.write("s.yaml", kBehindABigJob), "next", "--no-fixes"})
            .printed("since it comes after big"));
}

TEST_CASE("a queue or a user is asked about as a whole, over any span") {
  Sandbox box;
  const std::string file = box.write("s.yaml", R"(
cluster: {nodes: [{count: 4, memory: 16Gi, vcores: 16}]}
scheduler: {queues: {a: {capacity: 100, max-parallel-apps: 2}}}
apps: [{name: j, queue: a, user: ann, every: 1s, times: 6, stages: [{duration: 10m}]}]
)");
  const Invocation queue = invoke_fairway({"why", file, "--queue", "a"});
  CHECK(queue.printed("At most 2 apps ran at once"));
  CHECK(queue.printed("root.a.max-parallel-apps="));
  CHECK(invoke_fairway({"why", file, "--user", "ann", "--no-fixes"}).printed("max-parallel-apps"));
  CHECK_FALSE(
      invoke_fairway({"why", file, "--user", "ann", "--from", "25m", "--no-fixes"}).printed("  max-parallel-apps"));
  CHECK(invoke_fairway({"why", file, "--user", "nobody"}).code == 2);
}

TEST_CASE("check finds what each of these pitfalls shows in a run") {
  for (const auto& [name, kind] : {std::pair{"labelled-node-stands-idle", "[idle-label]"},
                                   {"master-limit-keeps-an-app-out", "[master-limit]"},
                                   {"reservations-block-small-tasks", "[blocking-reservations]"},
                                   {"rounding-up-costs-a-container", "[rounding-up]"},
                                   {"spare-vcores-stop-preemption-between-users", "[timid-preemption]"}}) {
    const Invocation checked =
        invoke_fairway({"check", std::string{FAIRWAY_SOURCE_DIR "/scenarios/pitfalls/"} + name + ".yaml"});
    CHECK_MESSAGE(checked.printed(kind), checked.out);
  }
}

}  // namespace
}  // namespace fairway::testing
