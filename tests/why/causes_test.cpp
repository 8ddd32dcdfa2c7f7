#include <doctest/doctest.h>

#include "tests/why/fixture.h"

namespace fairway::testing {
namespace {

/// One node of 8 GiB, which heartbeats on each whole second.
std::string on_one_node(std::string_view scheduler, std::string_view apps) {
  return "until: 100s\ncluster: {nodes: [{memory: 8Gi, vcores: 8}]}\nscheduler: {calculator: memory, " +
         std::string{scheduler} + "}\napps:\n" + std::string{apps};
}

constexpr std::string_view kGreedyApp = "- {name: job, queue: a, am: none, stages: [{count: 9, duration: forever}]}\n";

TEST_CASE("a user limit binds from the container that overshoots it, and is given with its numbers") {
  const SubjectWaits waits = waits_of(on_one_node("queues: {a: {capacity: 50}, b: {capacity: 50}}", kGreedyApp), "job");
  CHECK(time_on(waits, Cause::kHeartbeat) == 4'000);  // One container at each of the first five heartbeats.
  CHECK(time_on(waits, Cause::kUserLimit) == 96'000);
  CHECK(waits.causes.front().detail ==
        "user holds 5 GiB of root.a against a user limit of 4 GiB (user-limit-factor 1), with 3 GiB idle");
}

TEST_CASE("the maximum that binds may be an ancestor's, but never the whole cluster") {
  const SubjectWaits capped =
      waits_of(on_one_node("queues: {p: {capacity: 50, maximum-capacity: 50, queues: {a: {capacity: "
                           "100, user-limit-factor: 9}}}, b: {capacity: 50}}",
                           kGreedyApp),
               "job");
  CHECK(first_cause(capped) == "queue-maximum");
  CHECK(capped.causes.front().limiting_queue == "root.p");
  CHECK(first_cause(waits_of(on_one_node("queues: {a: {capacity: 100}}", kGreedyApp), "job")) == "cluster-full");
}

TEST_CASE("a full cluster is borrowed until the queue has its guarantee, under either policy") {
  for (const std::string policy : {"capacity", "hdrf"}) {
    CAPTURE(policy);
    const SubjectWaits waits = waits_of(
        on_one_node("policy: " + policy + ", queues: {a: {capacity: 50}, b: {capacity: 50, user-limit-factor: 2}}",
                    "- {name: early, queue: b, am: none, stages: [{count: 2, memory: 4Gi, duration: forever}]}\n"
                    "- {name: job, queue: a, submit: 10s, am: none, stages: [{duration: 1s}]}\n"),
        "job");
    CHECK(time_on(waits, Cause::kBorrowed) == 90'000);
  }
}

TEST_CASE("each limit on admission is told apart") {
  const auto cause_under = [](const std::string& keys) {
    return first_cause(waits_of(on_one_node("queues: {default: {capacity: 100, " + keys + "}}",
                                            "- {name: first, stages: [{duration: forever}]}\n"
                                            "- {name: job, stages: [{duration: forever}]}\n"),
                                "job"));
  };
  CHECK(cause_under("maximum-am-resource-percent: 0.1") == "am-limit");
  CHECK(cause_under("maximum-am-resource-percent: 0.5, user-limit-factor: 0.25") == "user-am-limit");
  CHECK(cause_under("maximum-am-resource-percent: 1, max-parallel-apps: 1") == "max-parallel-apps");
}

TEST_CASE("apps that Hadoop has miscounted are not said to run") {
  const Scenario scenario =
      read_scenario_file(FAIRWAY_SOURCE_DIR "/tests/conformance/regressions/two-parallel-limits-miscount.yaml");
  const SubjectWaits waits = ask_why(scenario, "a50", {.tries_fixes = false}).waits;
  REQUIRE(first_cause(waits) == "max-parallel-apps");
  CHECK(waits.causes.front().detail ==
        "root runs 0 apps, and its max-parallel-apps is 10; Hadoop counts 10, since it miscounts when a queue's limit "
        "and a user's bind together");
}

TEST_CASE("a reservation changes the cause although no container starts or ends") {
  // The two large nodes have 3 GiB free each, and by 11 s both are reserved for 4 GiB tasks.
  const SubjectWaits waits = waits_of(R"(
until: 100s
cluster: {nodes: [{count: 2, memory: 8Gi, vcores: 8}, {name: small, memory: 2Gi, vcores: 8}]}
scheduler: {calculator: memory, properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 1}}
apps:
  - {name: holder, am: none, stages: [{count: 2, memory: 5Gi, duration: forever}]}
  - {name: large, submit: 10100ms, am: none, stages: [{count: 2, memory: 4Gi, duration: forever}]}
  - {name: job, submit: 10100ms, am: none, stages: [{memory: 3Gi, duration: forever}]}
)",
                                      "job");
  CHECK(time_on(waits, Cause::kHeartbeat) == 900);
  CHECK(time_on(waits, Cause::kReservation) == 89'000);
}

TEST_CASE("a gap that is kept for a larger ask in another queue counts as reserved") {
  const SubjectWaits waits = waits_of(
      on_one_node(
          "queues: {a: {capacity: 80}, b: {capacity: 20, user-limit-factor: 9, maximum-am-resource-percent: 1}}",
          "- {name: holder, queue: b, am: none, stages: [{memory: 7Gi, duration: forever}]}\n"
          "- {name: large, queue: a, submit: 10s, am: none, stages: [{memory: 2Gi, duration: forever}]}\n"
          "- {name: job, queue: b, submit: 20s, am: none, stages: [{duration: forever}]}\n"),
      "job");
  CHECK(time_on(waits, Cause::kReservation) == 80'000);
  CHECK(waits.causes.front().detail.find("kept for large in root.a") != std::string::npos);
}

TEST_CASE("a strict ask whose node is full waits on locality") {
  const SubjectWaits waits = waits_of(R"(
until: 100s
cluster: {nodes: [{name: n, count: 2, memory: 4Gi, vcores: 8}]}
apps:
  - {name: job, am: none, stages: [{count: 2, memory: 4Gi, nodes: [n-0], relax: false, duration: forever}]}
)",
                                      "job");
  CHECK(time_on(waits, Cause::kLocality) == 100'000);
}

TEST_CASE("masters that fill the cluster are a deadlock without end, and fewer masters cure it") {
  const Diagnosis diagnosis = ask_why(R"(
cluster: {nodes: [{memory: 4Gi, vcores: 8}]}
scheduler:
  properties:
    yarn.scheduler.capacity.maximum-am-resource-percent: 1
    yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 2
apps:
  - {name: one, am: {memory: 2Gi}, stages: [{duration: 10s}]}
  - {name: two, am: {memory: 2Gi}, stages: [{duration: 10s}]}
)",
                                      "two");
  CHECK(first_cause(diagnosis.waits) == "deadlock");
  CHECK(diagnosis.waits.is_endless());
  const Fix* fix = fix_of(diagnosis, "maximum-am-resource-percent");
  REQUIRE(fix != nullptr);
  CHECK(fix->waits.outcome == AppOutcome::kFinished);
}

TEST_CASE(
    "half-started jobs that wait for each other are a deadlock, and a gang waits as a gang, under either policy") {
  const auto two_jobs = [](const std::string& kind, const std::string& second_submit) {
    const std::string job = kind + ": true, am: none, stages: [{count: 3, memory: 2Gi, duration: 50s}]}\n";
    return "- {name: one, queue: a, " + job + "- {name: two, queue: b, submit: " + second_submit + ", " + job;
  };
  for (const std::string policy : {"capacity", "hdrf"}) {
    CAPTURE(policy);
    const std::string scheduler = "policy: " + policy + ", queues: {a: {capacity: 50}, b: {capacity: 50}}";
    CHECK(first_cause(waits_of(on_one_node(scheduler, two_jobs("rendezvous", "0")), "two")) == "deadlock");
    CHECK(first_cause(waits_of(on_one_node(scheduler, two_jobs("gang", "10s")), "two")) == "gang");
  }
}

TEST_CASE("a fix that only meets the next limit is tried with that limit's fix") {
  const Diagnosis diagnosis =
      ask_why(on_one_node("queues: {a: {capacity: 25, maximum-capacity: 37.5}, b: {capacity: 75}}", kGreedyApp), "job");
  REQUIRE(first_cause(diagnosis.waits) == "queue-maximum");
  const Fix* fix = fix_of(diagnosis, "user-limit-factor");
  REQUIRE(fix != nullptr);
  CHECK(fix->setting.contains("yarn.scheduler.capacity.root.a.maximum-capacity"));
  CHECK(fix->waits.tasks == 8);
}

TEST_CASE("a fix names who pays") {
  const Diagnosis diagnosis =
      ask_why(on_one_node("queues: {a: {capacity: 50}, b: {capacity: 50, user-limit-factor: 2}}",
                          "- {name: early, queue: b, am: none, stages: [{count: 8, duration: forever}]}\n"
                          "- {name: job, queue: a, submit: 10s, am: none, stages: [{duration: forever}]}\n"),
              "job");
  const Fix* fix = fix_of(diagnosis, "monitor.enable");
  REQUIRE(fix != nullptr);
  CHECK(fix->waits.waited_ms < diagnosis.waits.waited_ms);
  REQUIRE(fix->payers.size() == 1);
  CHECK(fix->payers.front().app == "early");
  CHECK(fix->payers.front().more_preemptions == 1);
}

TEST_CASE("a refused app has its cause with no time, and a fix that gets it accepted") {
  struct Case {
    std::string scheduler;
    std::string app;
    std::string cause;
    std::string setting;
  };
  const std::vector<Case> cases{
      {"queues: {default: {capacity: 100, state: STOPPED}}", "", "queue-stopped", "state"},
      {"queues: {default: {capacity: 100, maximum-applications: 0}}", "", "max-applications", "maximum-applications"},
      {"queues: {etl: {capacity: 100}}", "queue: elt, ", "mapping", "queue-mappings"},
      {"properties: {yarn.scheduler.maximum-allocation-mb: 2048}", "am: {memory: 3Gi}, ", "invalid-request",
       "maximum-allocation-mb"},
      {"properties: {yarn.acl.enable: true, yarn.admin.acl: admin, "
       "yarn.scheduler.capacity.root.acl_submit_applications: "
       "bob, yarn.scheduler.capacity.root.acl_administer_queue: bob}",
       "", "acl", "acl_submit_applications"}};
  for (const Case& each : cases) {
    CAPTURE(each.cause);
    const Diagnosis diagnosis =
        ask_why(on_one_node(each.scheduler, "- {name: job, " + each.app + "stages: [{duration: 1s}]}\n"), "job");
    CHECK(first_cause(diagnosis.waits) == each.cause);
    CHECK(diagnosis.waits.waited_ms == 0);
    CHECK(fix_of(diagnosis, each.setting) != nullptr);
  }
}

}  // namespace
}  // namespace fairway::testing
