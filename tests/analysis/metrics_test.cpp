#include <doctest/doctest.h>

#include <numeric>

#include "sim/analysis/measures/queue_names.h"
#include "tests/analysis/small_cluster.h"

namespace fairway::testing {
namespace {

using doctest::Approx;

const QueueMetrics& queue(const Metrics& metrics, std::string_view name) {
  return metrics.queues[queues_named(name, metrics.queues).at(0)];
}

TEST_CASE("percentiles are by nearest rank, and one endless value makes the mean endless") {
  std::vector<Millis> values(20);
  std::iota(values.rbegin(), values.rend(), 1);
  const Distribution finite = Distribution::of(values);
  CHECK(finite.p50 == 10);
  CHECK(finite.p95 == 19);
  CHECK(finite.max == 20);
  CHECK(finite.mean == 11);
  values.front() = kForever;
  CHECK(Distribution::of(values).p95 == 19);
  CHECK(Distribution::of(values).mean == kForever);
}

TEST_CASE("times and use add up by app, user, queue and cluster") {
  const Metrics metrics = evaluate_on_small_cluster(kTwoApps, {.use_by_user_and_app = true}).metrics;
  CHECK(metrics.end == 40'000);
  CHECK(metrics.apps[1].wait() == 6'000);
  CHECK(metrics.apps[1].pending == 6'000);
  CHECK(metrics.apps[1].run_time() == 30'000);
  CHECK(metrics.cluster.wait.mean == 3'000);
  CHECK(metrics.cluster.deadlines_missed == 1);
  CHECK(queue(metrics, "ml").wait.max == 6'000);
  CHECK(queue(metrics, "serve").wait.count == 0);
  CHECK(queue(metrics, "train").guaranteed == Resources::of(2048, 2));

  CHECK(metrics.cluster.use.utilisation[kMemory] == Approx((10 * 1.0 + 30 * 0.25) / 40));
  CHECK(metrics.cluster.use.utilisation[kVcores] == Approx((10 * 0.25 + 30 * 0.5) / 40));
  CHECK(metrics.cluster.use.dominant_share == Approx((10 * 1.0 + 30 * 0.5) / 40));
  CHECK(metrics.cluster.use.peak == Resources::of(8192, 4));
  CHECK(queue(metrics, "ml").use.dominant_share == Approx(30 * 0.5 / 40));
  CHECK(metrics.users[0].use.mean[kMemory] == Approx(8192 * 10.0 / 40));
  CHECK(metrics.app_use[1].peak == Resources::of(2048, 4));
}

TEST_CASE("admission ends with the master, wait with the first task, and pending counts later stages too") {
  const Metrics metrics = evaluate_on_small_cluster(R"(
apps:
  - name: job
    queue: etl
    submit: 500ms
    stages: [{name: a, duration: 5s}, {name: b, duration: 5s, after: [a]}]
)")
                              .metrics;
  CHECK(metrics.apps[0].admission() == 500);
  CHECK(metrics.apps[0].wait() == 1'500);
  CHECK(metrics.apps[0].pending == 2'500);
}

TEST_CASE("a warm-up leaves out early use and early apps") {
  const Metrics metrics = evaluate_on_small_cluster(kTwoApps, {.warmup = 2'000}).metrics;
  CHECK(metrics.cluster.apps == 2);
  CHECK(metrics.cluster.wait.count == 1);
  CHECK(metrics.cluster.use.utilisation[kMemory] == Approx((8 * 1.0 + 30 * 0.25) / 38));
  CHECK_THROWS_AS(evaluate_on_small_cluster(kTwoApps, {.warmup = 60'000}), InputError);
}

TEST_CASE("shares follow the size of the cluster") {
  const Metrics metrics = evaluate_on_small_cluster(R"(
until: 20s
apps: [{name: job, queue: etl, am: none, stages: [{memory: 4Gi, duration: forever}]}]
events: [{at: 10s, add-node: {name: spare, memory: 8Gi, vcores: 8}}]
)")
                              .metrics;
  CHECK(metrics.cluster.use.dominant_share == Approx((0.5 + 0.25) / 2));
  CHECK(metrics.cluster.use.utilisation[kMemory] == Approx(4.0 / 12));
}

TEST_CASE("an app that is refused or starved waits without end, and has a reason") {
  const Evaluation run = evaluate_on_small_cluster(R"(
apps:
  - {name: hog, queue: etl, am: none, stages: [{memory: 8Gi, duration: forever}]}
  - {name: starved, queue: train, submit: 1s, am: none, stages: [{duration: 1s}]}
  - {name: to-a-parent, queue: ml, stages: [{duration: 1s}]}
)",
                                                   {.explain_setbacks = true});
  const Metrics& metrics = run.metrics;
  CHECK(run.result.ending == Ending::kStuck);
  CHECK(metrics.apps[1].pending == kForever);
  CHECK(queue(metrics, "ml").count(AppOutcome::kRejected) == 1);
  CHECK(queue(metrics, "ml").wait.p50 == kForever);
  CHECK(queue(metrics, "etl").wait.max == 0);
  REQUIRE(metrics.setbacks.size() == 3);
  for (const auto& [index, setback] : metrics.setbacks) CHECK_FALSE(setback.detail.empty());
}

TEST_CASE("an app that is not yet due has no wait") {
  const Metrics metrics = evaluate_on_small_cluster(std::string{"until: 3s"} + kTwoApps).metrics;
  CHECK(metrics.cluster.wait.count == 1);
  CHECK(queue(metrics, "train").count(AppOutcome::kWaiting) == 1);
  CHECK(metrics.cluster.end == kForever);
  CHECK(metrics.cluster.deadlines_missed == 0);
}

}  // namespace
}  // namespace fairway::testing
