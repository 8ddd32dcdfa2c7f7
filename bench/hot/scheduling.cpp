// Each case is a run that one operation dominates, and reports that operation's rate.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <string>

#include "sim/engine/simulation.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {
namespace {

struct Shape {
  std::int64_t nodes = 100;
  std::int64_t queues = 1;
  std::int64_t apps = 100;
  std::string stage = "count: 100, memory: 4Gi, duration: 10";
  std::string ordering = "fifo";
  std::string properties;
};

std::string yaml_of(const Shape& shape) {
  std::string text = fmt::format(
      "until: 5m\ncluster: {{nodes: [{{count: {}, memory: 64Gi, vcores: 32}}]}}\n"
      "scheduler:\n  properties: {{{}}}\n  queues:\n",
      shape.nodes, shape.properties);
  for (std::int64_t queue = 0; queue < shape.queues; ++queue) {
    text +=
        fmt::format("    q{}: {{capacity: 1w, user-limit-factor: -1, ordering-policy: {}}}\n", queue, shape.ordering);
  }
  text += "apps:\n";
  for (std::int64_t app = 0; app < shape.apps; ++app) {
    text += fmt::format("  - {{name: a{}, queue: q{}, user: u{}, am: none, stages: [{{{}}}]}}\n", app,
                        app % shape.queues, app % 7, shape.stage);
  }
  return text;
}

template <class Count>
void time_runs(benchmark::State& state, const Shape& shape, bool every_heartbeat, Count count) {
  const Scenario scenario = read_scenario_text(yaml_of(shape));
  std::int64_t items = 0;
  for ([[maybe_unused]] auto pass : state) items += count(simulate(scenario, {.every_heartbeat = every_heartbeat}));
  state.SetItemsProcessed(items);
}

std::int64_t allocations(const RunResult& result) { return result.allocations; }
std::int64_t heartbeats(const RunResult& result) {
  return result.counters.heartbeats_visited + result.counters.heartbeats_skipped;
}

void allocate_among_queues(benchmark::State& state) {
  time_runs(state, {.queues = state.range(0), .apps = 1000, .stage = "count: 10, memory: 4Gi, duration: 10"}, false,
            allocations);
}
BENCHMARK(allocate_among_queues)->RangeMultiplier(10)->Range(1, 1000);

void allocate_among_fair_apps(benchmark::State& state) {
  const std::string stage = fmt::format("count: {}, memory: 4Gi, duration: 10", 10'000 / state.range(0));
  time_runs(state, {.apps = state.range(0), .stage = stage, .ordering = "fair"}, false, allocations);
}
BENCHMARK(allocate_among_fair_apps)->RangeMultiplier(10)->Range(10, 1000);

/// The argument is 1 for the literal loop.
void heartbeat_that_places_nothing(benchmark::State& state) {
  const std::string stage = "count: 100, memory: 4Gi, duration: forever, nodes: [node-0], relax: false";
  time_runs(state, {.queues = 10, .apps = 10, .stage = stage}, state.range(0) == 1, heartbeats);
}
BENCHMARK(heartbeat_that_places_nothing)->Arg(0)->Arg(1);

void preemption_round(benchmark::State& state) {
  const Shape shape{.nodes = 20,
                    .queues = state.range(0),
                    .stage = "count: 100, memory: 4Gi, duration: forever",
                    .properties = "yarn.resourcemanager.scheduler.monitor.enable: true"};
  time_runs(state, shape, true, [](const RunResult& result) { return result.counters.monitor_rounds; });
}
BENCHMARK(preemption_round)->Arg(10)->Arg(100);

void read_apps(benchmark::State& state) {
  const std::string text = yaml_of({.apps = 10'000});
  for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(read_scenario_text(text));
  state.SetItemsProcessed(state.iterations() * 10'000);
}
BENCHMARK(read_apps);

}  // namespace
}  // namespace fairway
