#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

const std::string kTwoNodes = "until: 2m\ncluster: {nodes: [{name: n, count: 2, memory: 16Gi, vcores: 16}]}\n";

TEST_CASE("a task on a lost node starts over elsewhere") {
  const Run run = run_checked(kTwoNodes + R"(
apps: [{name: job, am: none, stages: [{duration: 10}]}]
events: [{at: 4, remove-node: n-0}]
)");
  CHECK(run.nodes() == Names{"n-0", "n-1"});
  CHECK(run.containers.at(0).outcome == "lost");
  CHECK(run.app("job").end == 14'500);
}

TEST_CASE("an event comes before the heartbeat that would have finished the task") {
  const Run run = run_checked(kTwoNodes + R"(
apps: [{name: job, am: none, stages: [{duration: 10}]}]
events: [{at: 10, remove-node: n-0}]
)");
  CHECK(run.count("lost") == 1);
}

TEST_CASE("an app that loses its master loses its running tasks and keeps its finished ones") {
  const Run run = run_checked(kTwoNodes + R"(
apps:
  - name: job
    stages:
      - {name: quick, duration: 2}
      - {name: slow, duration: 30, nodes: [n-1], relax: false}
events: [{at: 10, remove-node: n-0}]
)");
  CHECK(run.nodes("job", "am") == Names{"n-0", "n-1"});
  CHECK(run.tasks("job", "quick").size() == 1);
  CHECK(run.tasks("job", "slow").at(0).outcome == "killed");
  CHECK(run.tasks("job", "slow").at(1).outcome == "finished");
}

TEST_CASE("a node that joins heartbeats at once and keeps that phase") {
  const Run run = run_checked(kTwoNodes + R"(
apps: [{name: job, am: none, stages: [{count: 2, duration: 10, nodes: [late], relax: false}]}]
events: [{at: 7250ms, add-node: {name: late, memory: 1Gi}}]
)");
  CHECK(run.starts() == Times{7250, 17'250});
}

TEST_CASE("a node below the minimum allocation is turned away") {
  const Run run = run_checked(R"(
cluster: {nodes: [{name: tiny, memory: 512}, {name: n, memory: 8Gi, vcores: 8}]}
apps: [{name: job, am: none, stages: [{memory: 512, duration: 1}]}]
)");
  CHECK(run.nodes() == Names{"n"});
  CHECK(run.warned("tiny"));
}

TEST_CASE("kill-app does nothing before the submission or once the last stage is done") {
  const auto outcome_if_killed_at = [](const std::string& time) {
    const std::string job = "apps: [{name: job, submit: 5, stages: [{duration: 10}]}]\n";
    return run_checked(kTwoNodes + job + "events: [{at: " + time + ", kill-app: job}]").app("job").outcome;
  };
  CHECK(outcome_if_killed_at("5000ms") == "finished");
  CHECK(outcome_if_killed_at("5001ms") == "killed");
  CHECK(outcome_if_killed_at("15500ms") == "killed");
  CHECK(outcome_if_killed_at("15501ms") == "finished");
}

TEST_CASE("a queue's lifetime limit counts from the submission") {
  const Run run = run_checked(kTwoNodes + R"(
scheduler: {queues: {default: {capacity: 100, maximum-application-lifetime: 20}}}
apps: [{name: job, submit: 3100ms, stages: [{duration: forever}]}]
)");
  CHECK(run.app("job").outcome == "killed");
  CHECK(run.app("job").end == 23'100);
}

TEST_CASE("a refresh takes effect at once, and a refused one changes nothing") {
  const Run run = run_checked(kTwoNodes + R"(
scheduler: {queues: {a: {capacity: 25, maximum-capacity: 25, user-limit-factor: 4}, b: {capacity: 75}}}
apps: [{name: job, queue: a, am: none, stages: [{count: 20, memory: 4Gi, duration: forever}]}]
events:
  - {at: 20, set: {yarn.scheduler.capacity.root.a.maximum-capacity: 100, yarn.scheduler.capacity.root.a.capacity: 30}}
  - {at: 40, set: {yarn.scheduler.capacity.root.a.maximum-capacity: 50}}
)");
  CHECK(run.warned("refused"));
  CHECK(run.starts() == Times{0, 500, 40'000, 40'500});
}

}  // namespace
}  // namespace fairway::testing
