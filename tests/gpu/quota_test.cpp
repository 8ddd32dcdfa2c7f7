// Quota that comes back from gangs, and gangs that mind the network, under both policies that use Fairway's own rules.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "tests/support/random_scenario.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

constexpr const char* kGangPolicies[] = {"capacity", "hdrf"};
/// The wait before a kill, one round, and a heartbeat.
constexpr Millis kReclaimTime = 15'000 + 3'000 + 1'000;

std::string two_teams(const char* policy, const std::string& apps, int nodes = 4) {
  return fmt::format(R"(
until: 2d
cluster: {{nodes: [{{name: gpu, count: {}, memory: 512Gi, vcores: 64, gpus: 8}}]}}
scheduler:
  policy: {}
  queues: {{a: {{capacity: 50, user-limit-factor: 2}}, b: {{capacity: 50, user-limit-factor: 2}}}}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true
apps:
{})",
                     nodes, policy, apps);
}

std::string gang(const std::string& name, const char* queue, int nodes, const std::string& more = "",
                 const std::string& duration = "9h") {
  return fmt::format(
      "  - {{name: {}, queue: {}, am: none, gang: true, rendezvous: true, {}"
      "stages: [{{count: {}, memory: 512Gi, vcores: 64, gpus: 8, duration: {}}}]}}\n",
      name, queue, more, nodes, duration);
}

TEST_CASE("an owed gang stops the gang that loses least, and only that") {
  for (const char* policy : kGangPolicies) {
    CAPTURE(policy);
    const Run run = run_yaml(two_teams(policy, gang("unsaved", "a", 2) + gang("saved", "a", 2, "checkpoint: 5m, ") +
                                                   gang("owed", "b", 2, "submit: 61m, ", "1h")));
    CHECK(run.starts("owed").at(0) - run.app("owed").submit <= kReclaimTime);
    CHECK(run.count("preempted", "saved") == 2);
    CHECK(run.count("preempted") == 2);
  }
}

TEST_CASE("nothing is preempted for a gang beyond its quota") {
  for (const char* policy : kGangPolicies) {
    CAPTURE(policy);
    const Run run =
        run_yaml(two_teams(policy, gang("x", "a", 2) + gang("y", "a", 2) + gang("big", "b", 3, "submit: 1h, ")));
    CHECK(run.count("preempted") == 0);
    CHECK(run.app("big").outcome == "finished");
  }
}

TEST_CASE("a gang takes the place of one of lower priority in its own queue") {
  const Run run = run_yaml(two_teams("hdrf", gang("low", "a", 4) + gang("high", "a", 2, "priority: 5, submit: 1h, ")));
  CHECK(run.starts("high").at(0) - run.app("high").submit <= kReclaimTime);
}

TEST_CASE("among random gangs, the owed start in time, each preemption starts a gang, and all finish") {
  for (std::uint64_t seed = 0; seed < seed_count(12); ++seed) {
    std::mt19937_64 random{seed};
    std::string apps;
    for (int job = 0; job < 12; ++job) {
      const int nodes = 1 + static_cast<int>(random() % 4);
      const std::string more = fmt::format("checkpoint: 10m, submit: {}s, ", random() % 7200);
      apps += gang(fmt::format("j{}", job), random() % 3 == 0 ? "b" : "a", nodes, more, "1h");
    }
    for (const char* policy : kGangPolicies) {
      CAPTURE(seed);
      CAPTURE(policy);
      const std::string yaml = two_teams(policy, apps, 8);
      const Run run = run_yaml(yaml);
      for (const AppRow& app : run.apps) CHECK(app.outcome == "finished");
      const Times starts = run.starts();
      for (const ContainerRow& container : run.containers) {
        if (container.outcome == "preempted") CHECK(std::ranges::count(starts, container.end.value_or(-1)) > 0);
      }
      Sandbox box;
      const std::string target = fmt::format("expect: [{{quota-wait-max: {{max: {}ms}}}}]", 2 * kReclaimTime);
      const Invocation judged = invoke_fairway({"run", box.write("s.yaml", yaml + target)});
      CHECK_MESSAGE(judged.code == 0, judged.out, judged.err);
    }
  }
}

TEST_CASE("waits are measured by the size of the gang, and for those within their quota") {
  Sandbox box;
  const std::string apps = gang("first", "a", 9, "", "1h") + gang("second", "a", 8, "submit: 10m, ", "1h") +
                           gang("third", "b", 1, "submit: 2h, ", "1h");
  const Invocation done = invoke_fairway({"run", box.write("s.yaml", two_teams("hdrf", apps, 10) + R"(
expect: [{large-gang-wait: 0s, medium-gang-wait: 50m, small-gang-wait: 0s, quota-wait: 0s}])")});
  CHECK_MESSAGE(done.code == 0, done.out, done.err);
}

std::string racked(const char* policy, const std::string& keys) {
  return fmt::format(R"(
cluster:
  nodes:
    - {{name: p, count: 2, rack: r1, block: b1, memory: 64Gi, vcores: 8, gpus: 8}}
    - {{name: q, count: 2, rack: r2, block: b1, memory: 64Gi, vcores: 8, gpus: 8}}
scheduler: {{policy: {}}}
apps:
  - {{name: x, am: none, stages: [{{gpus: 8, duration: 1h, nodes: [p-0], relax: false}}]}}
  - {{name: y, am: none, stages: [{{gpus: 8, duration: 2h, nodes: [q-0], relax: false}}]}}
  - {{name: job, am: none, gang: true, submit: 1m, {}, stages: [{{count: 2, gpus: 8, duration: 10m}}]}}
)",
                     policy, keys);
}

TEST_CASE("a gang that requires a rack waits for one, and why says so") {
  for (const char* policy : kGangPolicies) {
    CAPTURE(policy);
    const std::string yaml = racked(policy, "require-within: rack");
    const Names nodes = run_yaml(yaml).nodes("job");
    CHECK(std::set(nodes.begin(), nodes.end()) == std::set<std::string>{"p-0", "p-1"});
    Sandbox box;
    CHECK(invoke_fairway({"why", box.write("s.yaml", yaml), "job", "--no-fixes"}).printed("topology"));
  }
}

TEST_CASE("a gang that only prefers a rack starts across two, and runs slower") {
  for (const char* policy : kGangPolicies) {
    CAPTURE(policy);
    const Run run = run_yaml(racked(policy, "prefer-within: rack, slowdown: {across-racks: 1.5}"));
    const Millis took = run.app("job").end.value_or(0) - run.app("job").submit;
    CHECK(took >= 900'000);
    CHECK(took <= 902'000);
  }
}

}  // namespace
}  // namespace fairway::testing
