#include <doctest/doctest.h>
#include <fmt/format.h>

#include <ostream>

#include "tests/support/run.h"

namespace fairway::testing {
namespace {

PolicyCounters cost_of(std::string_view duration, int nodes, std::string_view more_stages = {},
                       std::string_view properties = {}) {
  const Run run = run_yaml(fmt::format(R"(
cluster: {{nodes: [{{name: n, count: {}, memory: 8Gi, vcores: 8}}]}}
scheduler: {{properties: {{{}}}}}
apps: [{{name: job, am: none, stages: [{{name: long, memory: 6Gi, count: {}, duration: {}}}{}]}}]
)",
                                       nodes, properties, more_stages.empty() ? 1 : nodes, duration, more_stages));
  CHECK(run.app("job").outcome == "finished");
  return run.result.counters;
}

TEST_CASE("ten thousand nodes that hold one task cost no more heartbeats for a month than for ten seconds") {
  const PolicyCounters month = cost_of("30d", 10'000);
  CHECK(month.heartbeats_visited == cost_of("10s", 10'000).heartbeats_visited);
  CHECK(month.heartbeats_visited + month.heartbeats_skipped >= std::int64_t{10'000} * 30 * 86'400);
}

TEST_CASE("a reservation that waits for a month costs no more heartbeats than one that waits for a day") {
  constexpr std::string_view kWaiting = ", {name: next, priority: 2, memory: 4Gi, duration: 1}";
  CHECK(cost_of("30d", 8, kWaiting).heartbeats_visited <= 2 * cost_of("1d", 8, kWaiting).heartbeats_visited);
}

TEST_CASE("a strict ask that waits costs the heartbeats of its own node only") {
  constexpr std::string_view kWaiting =
      ", {name: next, priority: 2, memory: 4Gi, duration: 1, nodes: [n-3], relax: false}";
  CHECK(cost_of("1h", 8, kWaiting).heartbeats_visited < 3600 + 100);
}

TEST_CASE("the preemption monitor sleeps while nothing is asked for") {
  constexpr std::string_view kMonitor = "yarn.resourcemanager.scheduler.monitor.enable: true";
  CHECK(cost_of("1d", 8, {}, kMonitor).monitor_rounds <= cost_of("1m", 8, {}, kMonitor).monitor_rounds);
}

TEST_CASE("the literal loop skips nothing") {
  const Run run = run_yaml(R"(
until: 9999ms
cluster: {nodes: [{count: 4, memory: 8Gi}]}
apps: [{name: job, am: none, stages: [{duration: forever}]}]
)",
                           {.every_heartbeat = true});
  CHECK(run.result.counters.heartbeats_visited == 40);
  CHECK(run.result.counters.heartbeats_skipped == 0);
}

}  // namespace
}  // namespace fairway::testing
