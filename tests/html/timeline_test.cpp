#include <doctest/doctest.h>
#include <fmt/format.h>

#include "sim/report/html/html_run.h"
#include "sim/report/html/timeline_series.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

TEST_CASE("a series keeps its exact sum while its steps double") {
  SeriesSet set{10};
  set.grow_to(1);
  double sum = 0;
  for (Millis turn = 0; turn < 1000; ++turn) {
    set.set(0, turn * 777, static_cast<double>(turn % 7));
    sum += static_cast<double>(turn % 7 * 777);
  }
  set.finish(777'000);
  REQUIRE(set.step() == 128'000);
  REQUIRE(set.steps() == 7);
  for (std::size_t step = 0; step < 7; ++step) sum -= set.mean(0, step) * (step < 6 ? 128'000 : 9'000);
  CHECK(std::abs(sum) < 1e-6);
}

TEST_CASE("the timeline has what a queue held, lacked and was promised") {
  Sandbox box;
  const std::string file = box.write("s.yaml", R"(cluster: {nodes: [{memory: 4Gi, vcores: 4}]}
scheduler: {queues: {a: {capacity: 50, maximum-capacity: 50}, b: {capacity: 50}}}
apps: [{name: job, queue: a, am: none, stages: [{count: 3, duration: 10s}]}]
events: [{at: 15s, add-node: {name: more, memory: 4Gi, vcores: 4}}]
)");
  const Invocation run = invoke_fairway({"run", file, "--timeline", "-"});
  CHECK(run.out.starts_with("start_ms,end_ms,queue,resource,used,pending,guaranteed,maximum\n"));
  CHECK(run.printed("\n5000,6000,root,memory_mb,2048,1024,4096,4096\n"));
  CHECK(run.printed("\n5000,6000,root.a,vcores,2,1,2,2\n"));
  CHECK(run.printed("\n16000,17000,root.a,memory_mb,1024,0,4096,4096\n"));
}

TEST_CASE("queues that are created during the run count towards the timeline's size") {
  std::string text = R"(until: 1000s
cluster: {nodes: [{memory: 64Gi, vcores: 64}]}
scheduler:
  properties:
    yarn.scheduler.capacity.root.queues: users
    yarn.scheduler.capacity.root.users.capacity: 100
    yarn.scheduler.capacity.root.users.auto-queue-creation-v2.enabled: true
apps:
)";
  for (int app = 1; app <= 18; ++app) {
    text += fmt::format("- {{name: a{0}, queue: root.users.u{0}, submit: {0}s, stages: [{{duration: 1h}}]}}\n", app);
  }
  QueueTimeline timeline{2000, 2000};
  simulate(read_scenario_text(text), {.observers = {&timeline}});
  timeline.finish(1'000'000);
  CHECK(timeline.series().steps() == 63);  // The most that 20 queues may have is 100.
  CHECK(timeline.mean(2, kMemory, QueueTimeline::kGuaranteed, 62) == 3640);
}

TEST_CASE("a page's data keeps to its size, whatever the names") {
  const std::string name(150, '<');
  std::string text = "cluster: {nodes: [{name: '" + name + "', count: 150, memory: 4Gi, vcores: 4}]}\napps:\n";
  for (int app = 0; app < 150; ++app)
    text += "- {name: '" + name + std::to_string(app) + "', stages: [{duration: 1m}]}\n";
  const Scenario scenario = read_scenario_text(text);
  RunOptions options;
  RunPageRecorder recorder{options, 50'000};
  const Evaluation evaluation = evaluate(scenario, options);
  const std::string data = recorder.finish({scenario, evaluation, {scenario, evaluation}, {}});
  CHECK(data.size() + 5 * std::ranges::count(data, '<') < 50'000);
  CHECK(data.find(R"("apps":{"all":150,"rows":[[")") != std::string::npos);
}

}  // namespace
}  // namespace fairway::testing
