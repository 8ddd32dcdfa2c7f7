#include <fmt/format.h>

#include <random>

#include "tests/app/fixture.h"
#include "tests/support/random_scenario.h"

namespace fairway::testing {
namespace {

TEST_CASE("a gang starts in one millisecond, and holds nothing before") {
  const Run run = run_checked(gpu_nodes(2, R"(
apps:
  - {name: other, queue: a, am: none, stages: [{gpus: 1, duration: 100s}]}
  - {name: gang, queue: b, submit: 5s, gang: true, stages: [{count: 2, gpus: 8, duration: 60s}]})"));
  CHECK(run.starts("gang") == Times{100'000, 100'000});
}

TEST_CASE("tasks beyond min-available start as room appears") {
  const Run run = run_checked(gpu_nodes(2, R"(
apps: [{name: gang, queue: a, am: none, min-available: 2, stages: [{count: 3, gpus: 8, duration: 60s}]}])"));
  CHECK(run.starts("gang") == Times{0, 0, 60'000});
}

TEST_CASE("a stream of small jobs does not starve a large gang, from its own queue or another") {
  for (const char* queue : {"a", "b"}) {
    CAPTURE(queue);
    const Run run = run_checked(gpu_nodes(2, fmt::format(R"(
apps:
  - {{name: small, queue: {}, every: 20s, times: 40, stages: [{{gpus: 2, duration: 70s}}]}}
  - {{name: gang, queue: a, submit: 90s, gang: true, stages: [{{count: 2, gpus: 8, duration: 60s}}]}})",
                                                         queue)));
    CHECK(run.app("gang").first_task < 155'000);
    CHECK(run.result.ending == Ending::kAllAppsEnded);
  }
}

TEST_CASE("a later gang may not take kept GPUs, even with as many free elsewhere") {
  const Run run = run_checked(gpu_nodes(3, R"(
apps:
  - {name: service, queue: b, am: none, running: true, stages: [{count: 2, gpus: 5, duration: forever}]}
  - {name: brief, queue: b, am: none, submit: 5s, stages: [{gpus: 1, nodes: [g-2], relax: false, duration: 100s}]}
  - {name: first, queue: a, am: none, submit: 10s, gang: true, stages: [{gpus: 8, duration: 60s}]}
  - {name: later, queue: a, am: none, submit: 20s, gang: true, stages: [{gpus: 4, duration: 1h}]})"));
  CHECK(run.app("first").first_task == 105'666);
  CHECK(run.app("later").first_task == 165'666);
}

TEST_CASE("room is kept under the queue's maximum too, and behind elastic stages") {
  const Run run = run_checked(R"(
cluster: {nodes: [{count: 4, memory: 8Gi, vcores: 8}]}
scheduler: {queues: {a: {capacity: 25, maximum-capacity: 25, maximum-am-resource-percent: 1}, b: {capacity: 75}}}
apps:
  - {name: small, queue: a, am: none, every: 20s, times: 40, stages: [{work: 70s, count: 1}]}
  - {name: gang, queue: a, am: none, submit: 90s, gang: true, stages: [{count: 4, memory: 2Gi, duration: 60s}]})");
  CHECK(run.app("gang").first_task < 155'000);
  CHECK(run.running_at(160'000) == 4);
}

TEST_CASE("a job backfills only if it ends before the gang can start") {
  const Run run = run_checked(gpu_nodes(2, R"(
apps:
  - {name: other, queue: a, am: none, stages: [{gpus: 1, duration: 100s}]}
  - {name: gang, queue: a, am: none, submit: 5s, gang: true, stages: [{count: 2, gpus: 8, duration: 60s}]}
  - {name: long, queue: a, am: none, submit: 10s, stages: [{gpus: 1, duration: 91s}]}
  - {name: short, queue: a, am: none, submit: 10s, stages: [{gpus: 1, duration: 90s}]})"));
  CHECK(run.app("short").first_task == 10'000);
  CHECK(run.app("gang").first_task == 100'000);
  CHECK(run.app("long").first_task == 160'000);
}

TEST_CASE("a backlog of gangs does not keep another queue from its guarantee") {
  const Run run = run_checked(gpu_nodes(4, R"(
apps:
  - {name: gang, queue: a, am: none, every: 1ms, times: 20, gang: true, stages: [{count: 2, gpus: 8, duration: 60s}]}
  - {name: plain, queue: b, am: none, submit: 10s, stages: [{gpus: 8, duration: 60s}]})"));
  CHECK(run.app("plain").first_task < 62'000);
}

TEST_CASE("a stream of gangs does not starve a plain job of the same queue") {
  const Run run = run_checked(gpu_nodes(2, R"(
apps:
  - {name: gang, queue: a, am: none, every: 30s, times: 20, gang: true, stages: [{count: 2, gpus: 8, duration: 60s}]}
  - {name: plain, queue: a, am: none, submit: 10s, stages: [{gpus: 1, duration: 5m}]})"));
  CHECK(run.app("plain").first_task < 122'000);
}

TEST_CASE("a gang that can never fit fails at once, with the numbers") {
  const auto reason = [](const char* settings, int count) {
    const Metrics metrics = evaluate_yaml(fmt::format(R"(
cluster: {{nodes: [{{count: 4, memory: 256Gi, vcores: 64, gpus: 8}}]}}
scheduler: {{queues: {{a: {{capacity: 25, {}}}, b: {{capacity: 75}}}}}}
apps: [{{name: x, queue: a, am: none, gang: true, stages: [{{count: {}, gpus: 8, duration: 1m}}]}}])",
                                                      settings, count))
                                .metrics;
    CHECK(metrics.apps[0].outcome == AppOutcome::kFailed);
    CHECK(metrics.apps[0].ended == 0);
    return metrics.setbacks.at(0).detail;
  };
  CHECK(reason("user-limit-factor: 9", 5).find("room for only 4") != std::string::npos);
  CHECK(reason("user-limit-factor: 9, maximum-capacity: 50", 3).find("maximum of root.a") != std::string::npos);
  CHECK(reason("user-limit-factor: 1", 3).find("user-limit-factor 1") != std::string::npos);
}

TEST_CASE("a node that a gang's rules close to one ask stays open to another of its size") {
  const Run run = run_checked(R"(
cluster: {nodes: [{name: small, count: 3}, {memory: 16Gi}]}
scheduler: {calculator: memory, queues: {a: {capacity: 28}, b: {capacity: 72}}}
apps:
  - {name: plain, queue: b, stages: [{count: 7, memory: 3Gi, duration: 280}]}
  - {name: bound, queue: a, min-available: 1, require-within: rack, stages: [{count: 2, memory: 3Gi, duration: 163}]}
events: [{at: 99, add-node: {name: far, memory: 16Gi, rack: other}}]
)");
  CHECK(run.starts("plain", "tasks") == Times{750, 1750, 2750, 3750, 99'000, 100'000, 101'000});
}

TEST_CASE("a round of preemption comes before a gang's claim of the same millisecond") {
  const Run run = run_checked(R"(
until: 10m
cluster: {nodes: [{count: 3, memory: 16Gi}, {memory: 12Gi}]}
scheduler:
  calculator: memory
  queues: {a: {capacity: 57}, b: {capacity: 14}, c: {capacity: 12, priority: 1}, d: {capacity: 17, user-limit-factor: 100}}
  properties:
    yarn.scheduler.capacity.root.ordering-policy: priority-utilization
    yarn.resourcemanager.scheduler.monitor.enable: true
apps:
  - {name: borrower, queue: d, am: {memory: 2Gi}, stages: [{count: 24, memory: 2Gi, duration: 280}]}
  - {name: elastic, queue: c, stages: [{count: {max: 16}, memory: 3Gi, work: 217}]}
  - {name: gang, queue: a, submit: 33680ms, gang: true, stages: [{memory: 6Gi, duration: 49}]}
)");
  CHECK(run.starts("gang", "tasks") == Times{51'000});
  // What the gang took from the elastic app is noticed at 54 s, and taken from the borrower 15 s later.
  CHECK(run.running_at(68'999, "borrower") == run.running_at(69'000, "borrower") + 1);
}

TEST_CASE("under multi-node placement, a refused proposal holds up others only while it may backfill") {
  const Run run = run_checked(R"(
cluster: {nodes: [{name: n, count: 4, memory: 16Gi, vcores: 16, gpus: 4}]}
scheduler:
  scheduling: multi-node
  queues: {a: {capacity: 50, maximum-capacity: 80}, b: {capacity: 50, user-limit-factor: 1.5}}
  properties: {yarn.resourcemanager.scheduler.monitor.enable: true}
events: [{at: 91, remove-node: n-1, add-node: {memory: 16Gi, vcores: 16}}]
apps:
  - {name: b1, submit: 24747ms, queue: b, am: none, stages: [{count: 3, memory: 5Gi, duration: 87}]}
  - {name: held-up, submit: 97364ms, queue: b}
  - {name: b2, submit: 59728ms, queue: b, stages: [{count: 5, memory: 7Gi, gpus: 1, duration: 52}]}
  - {name: refused, submit: 110608ms, queue: a, user: v, stages: [{memory: 5Gi, duration: 14}]}
  - {name: b3, submit: 53711ms, queue: b, gang: true, stages: [{count: 2, memory: 7Gi, gpus: 1, duration: 69}]}
  - {name: a1, submit: 64515ms, queue: a, min-available: 2, stages: [{count: 3, memory: 5Gi, duration: 84}]}
  - {name: a2, submit: 92139ms, queue: a, gang: true, stages: [{count: 2, gpus: 2, duration: 23}]}
  - {name: a3, submit: 108600ms, queue: a, stages: [{memory: 7Gi, duration: 43}]}
  - {name: next, submit: 66629ms, queue: a, gang: true, stages: [{count: 4, memory: 7Gi, duration: 59}]}
)");
  // Room is kept for 164.5 s, so a task of 14 s may backfill until 150.5 s.
  CHECK(run.app("held-up").start == 150'505);
}

TEST_CASE("a gang that forms anew gives up the nodes that it had reserved") {
  const Run run = run_checked(R"(
cluster:
  nodes:
    - {name: lost, memory: 8Gi, vcores: 8}
    - {name: reserved, memory: 7Gi, vcores: 8}
    - {name: busy, memory: 8Gi, vcores: 8}
    - {count: 4}
scheduler: {queues: {default: {capacity: 100, maximum-am-resource-percent: 1}}}
apps:
  - {name: soon, am: none, stages: [{memory: 4Gi, duration: 20s, nodes: [reserved], relax: false}]}
  - {name: late, am: none, stages: [{memory: 8Gi, duration: 60s, nodes: [busy], relax: false}]}
  - {name: gang, submit: 5s, am: none, min-available: 2, stages: [{count: 3, memory: 4Gi, duration: 100s}]}
events: [{at: 10s, remove-node: lost}]
)");
  CHECK(run.running_at(60'284, "gang") == 0);
  CHECK(run.running_at(60'285, "gang") == 2);
}

std::string random_mix(std::uint64_t seed, const char* scheduling) {
  std::mt19937_64 random{seed};
  const auto below = [&](std::uint64_t bound) { return random() % bound; };
  const auto pick = [&](std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; };
  std::string yaml = fmt::format(R"(
cluster: {{nodes: [{{name: n, count: 4, memory: 16Gi, vcores: 16, gpus: 4}}]}}
scheduler:
  scheduling: {}
  queues: {{a: {{capacity: 50, user-limit-factor: 2, maximum-capacity: 80}}, b: {{capacity: 50, user-limit-factor: 1.5}}}}
  properties: {{yarn.resourcemanager.scheduler.monitor.enable: {}}}
)",
                                 scheduling, pick({"true", "false"}));
  yaml += fmt::format(
      "events: [{{at: {}, remove-node: n-1, add-node: {{memory: 16Gi, vcores: 16, gpus: 4}}}}]\napps:\n", below(200));
  for (int app = 0; app < 12; ++app) {
    yaml += fmt::format("  - {{name: x{}, submit: {}ms, ", app, below(120'000));
    yaml += pick({"queue: a, user: u, ", "queue: a, user: v, ", "queue: b, "});
    yaml += pick({"", "am: none, ", "am: {startup: 3s, keep-containers: true}, "});
    const bool is_gang = below(2) == 0;
    if (is_gang) yaml += pick({"gang: true, ", "gang: true, rendezvous: true, checkpoint: 5s, ", "min-available: 2, "});
    yaml += fmt::format("stages: [{{count: {}, ", 2 + below(is_gang ? 3 : 8));
    yaml += pick({"memory: 1Gi, gpus: 2, ", "memory: 5Gi, ", "memory: 7Gi, gpus: 1, ", "gpus: 1, "});
    yaml += is_gang || below(3) > 0 ? "duration: " : "task: 5s, work: ";
    yaml += fmt::format("{}}}]}}\n", 10 + below(90));
  }
  return yaml;
}

TEST_CASE("random mixes of gangs keep every invariant, on both engines, and drain") {
  const auto check_mix = [](std::uint64_t seed, const char* scheduling) {
    const std::string yaml = random_mix(seed, scheduling);
    INFO("seed ", seed, yaml);
    CHECK(run_checked(yaml).result.ending == Ending::kAllAppsEnded);
  };
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    check_mix(seed, "heartbeat");
    // The literal engine makes a pass every few milliseconds, so these modes get fewer seeds.
    if (seed % 4 >= 2) check_mix(seed, seed % 4 == 2 ? "async" : "multi-node");
  }
}

}  // namespace
}  // namespace fairway::testing
