#include <fmt/format.h>

#include "tests/app/fixture.h"

namespace fairway::testing {
namespace {

constexpr double kSecond = 1000;

TEST_CASE("members of a rendezvous work only once the last has its container") {
  const Evaluation run = evaluate_yaml(gpu_nodes(2, R"(
apps:
  - {name: other, queue: a, am: none, stages: [{gpus: 8, duration: 100s}]}
  - {name: job, queue: b, am: none, submit: 500ms, rendezvous: true, stages: [{count: 2, gpus: 8, duration: 60s}]})"));
  CHECK(run.metrics.apps[1].ended == 160'500);
  CHECK(run.metrics.apps[1].gpu_waste.idle_ms == 8 * 99.5 * kSecond);
}

TEST_CASE("a job that loses a member falls back to its checkpoint, and pays for the restart") {
  const auto run_with = [](const char* keys) {
    return evaluate_yaml(gpu_nodes(2, fmt::format(R"(
apps: [{{name: job, queue: a, am: none, gang: true, stages: [{{count: 2, gpus: 8, duration: 1000s}}], {}}}]
events: [{{at: 250s, remove-node: g-1, add-node: {{name: spare, memory: 256Gi, vcores: 64, gpus: 8}}}}])",
                                                  keys)))
        .metrics.apps[0];
  };
  const AppMetrics from_scratch = run_with("rendezvous: true");
  CHECK(from_scratch.ended == 1'250'000);
  CHECK(from_scratch.gpu_waste.lost_ms == 16 * 250 * kSecond);

  const AppMetrics checkpointed = run_with("rendezvous: true, checkpoint: 100s, restart-cost: 20s");
  CHECK(checkpointed.ended == 1'070'000);
  CHECK(checkpointed.gpu_waste.lost_ms == 16 * (50 + 20) * kSecond);

  const AppMetrics independent = run_with("checkpoint: 100s, restart-cost: 20s");
  CHECK(independent.ended == 1'070'000);
  CHECK(independent.gpu_waste.lost_ms == 8 * (50 + 20) * kSecond);
}

TEST_CASE("parameter servers end with their workers, and one that never started is not waited for") {
  const Run run = run_checked(one_node(3, R"(
apps: [{name: x, am: none, stages: [{name: worker, duration: 1m}, {name: ps, count: 9, priority: 2, ends-with: worker}]}])"));
  CHECK(run.app("x").outcome == "finished");
  CHECK(run.app("x").end == 61'000);
  CHECK(run.count("killed") == 0);
}

TEST_CASE("half-started jobs that wait for each other are a deadlock") {
  const auto run_on = [](int nodes, const char* more) {
    return evaluate_yaml(gpu_nodes(nodes, fmt::format(R"(
until: 5m
apps:
  - {{name: x, queue: a, rendezvous: true, stages: &job [{{count: 4, gpus: 8, duration: 600s}}]}}
  - {{name: y, queue: b, rendezvous: true, stages: *job}}
{})",
                                                      more)));
  };
  const Evaluation run = run_on(4, "");
  REQUIRE(run.metrics.deadlocks.size() == 1);
  CHECK(run.metrics.deadlocks[0].apps == std::vector<std::uint32_t>{0, 1});
  CHECK(run.metrics.deadlocks[0].idle.gpus() == 32);
  CHECK(run.metrics.setbacks.at(0).cause == Cause::kDeadlock);
  CHECK(run.result.stuck_since < 5000);
  CHECK(run.metrics.cluster.gpu_waste.idle_ms == doctest::Approx(32 * 300 * kSecond).epsilon(0.01));

  const char* passing = "  - {name: z, queue: a, am: none, running: true, stages: [{count: 3, gpus: 8, duration: 1h}]}";
  CHECK(run_on(7, passing).metrics.deadlocks.empty());
}

}  // namespace
}  // namespace fairway::testing
