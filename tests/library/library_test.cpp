#include <doctest/doctest.h>

#include <cmath>

#include "sim/library/fairway.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using Words = std::vector<std::string>;

constexpr const char* kTwoQueues = R"(
cluster: {nodes: [{name: w, count: 2, memory: 4Gi, vcores: 4}]}
scheduler: {queues: {a: {capacity: 50}, b: {capacity: 50}}}
apps:
  - {name: x, queue: a, user: ann, am: none, stages: [{count: 16, duration: 60}]}
  - {name: y, queue: b, user: bob, am: none, submit: 10, stages: [{count: 2, duration: 30}]}
expect: [{app: y, end: {max: 1h}}]
)";

class LatestFirst : public EventPolicy {
 public:
  using EventPolicy::EventPolicy;

 private:
  void schedule() override {
    const std::vector<AppId> apps = waiting_apps();
    for (std::size_t place = apps.size(); place-- > 0;) {
      for (StageIndex stage = kMasterStage; stage < ledger().app(apps[place]).stage_count(); ++stage) {
        while (start(apps[place], stage)) continue;
      }
    }
  }
};

TEST_CASE("every command works with every policy, and with one that is added from outside") {
  add_policy<LatestFirst>("latest-first");
  Sandbox box;
  const std::string file = box.write("s.yaml", kTwoQueues);
  const std::string gang = box.write("gang.yaml", R"(
cluster: {nodes: [{count: 2, memory: 4Gi, vcores: 4, gpus: 2}]}
apps: [{name: job, am: none, gang: true,  stages: [{count: 2, gpus: 2, duration: 1m}]}]
)");
  const std::vector<std::pair<Words, const char*>> commands{
      {{"run", file, "--causes", "--usage", "--fairness", "--html", box.path("page.html")}, "2 finished"},
      {{"run", file, "--json", "--slice", "5s-1m"}, R"("passed": true)"},
      {{"why", file, "x"}, "pending"},
      {{"why", file, "--queue", "a", "--json"}, R"("causes":[{)"},
      {{"diff", file, "--set", "load.a=2"}, "worse"},
      {{"sweep", file, "--vary", "nodes=1,2", "--seeds", "2"}, "2 configs in 4 runs"},
      {{"tune", file, "--budget", "20", "--checks", "2", "--json"}, R"("passed":true)"},
      {{"export", file, "--set", "a.capacity=60", "--take-from", "b"}, "<value>40</value>"},
      {{"launch", gang, "job"}, "GPU:1"}};
  for (const std::string policy : {"capacity", "hdrf", "volcano", "latest-first"}) {
    for (const auto& [command, sign] : commands) {
      Words arguments = command;
      arguments.insert(arguments.end(), {"--policy", policy});
      const Invocation done = invoke_fairway(arguments);
      INFO(arguments.front(), " under ", policy, ": ", done.out, done.err);
      CHECK(done.code == 0);
      CHECK(done.printed(sign));
    }
    CAPTURE(policy);
    std::string named = kTwoQueues;
    named.insert(named.find("queues:"), "policy: " + policy + ", ");
    CHECK(invoke_fairway({"check", box.write("named.yaml", named)}).printed("50%"));
    const std::string load = box.write("load.yaml", "span: 10m\nscheduler: {policy: " + policy + "}\n");
    CHECK(invoke_fairway({"generate", load, "-o", box.path("made.yaml")}).code == 0);
    CHECK(invoke_fairway({"run", box.path("made.yaml")}).printed(policy + " policy"));
    const std::string jobs = box.write("jobs.swf", "; MaxProcs: 4\n1 0 0 60 2 -1 -1 2 60 -1 1 1 1 1 1 1 -1 -1\n");
    CHECK(invoke_fairway({"import", jobs, "--policy", policy, "-o", box.path("read.yaml")}).code == 0);
    CHECK(invoke_fairway({"run", box.path("read.yaml")}).printed(policy + " policy"));
  }
}

TEST_CASE("a program loads a scenario, changes it, runs it and reads its measures") {
  Sandbox box;
  const LoadedScenario loaded = LoadedScenario{box.write("s.yaml", kTwoQueues)}.with({{"policy", "hdrf"}});
  const FinishedRun run = loaded.run();
  CHECK(run.passed());
  CHECK(run.of_app("y", "wait") == 50'000);
  CHECK(run.of_user("bob", "usage.memory") == 2048);
  CHECK(run.of_queue("a", "wait-p95") == 0);
  CHECK(run.of_cluster("outcome.finished") == 2);
  CHECK(loaded.with({{"nodes.w", "5"}}).run().of_app("y", "wait") == 0);
  CHECK(std::isinf(loaded.with({{"b.state", "STOPPED"}}).run().of_app("y", "wait")));
  CHECK_FALSE(loaded.with({{"a.user-limit-factor", "2"}}).run().warnings().empty());
  CHECK_THROWS_AS(static_cast<void>(run.of_queue("c", "wait")), InputError);
  CHECK_THROWS_AS(static_cast<void>(run.of_cluster("luck")), InputError);
}

}  // namespace
}  // namespace fairway::testing
