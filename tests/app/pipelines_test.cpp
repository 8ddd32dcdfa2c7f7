#include <fmt/format.h>

#include "sim/analysis/measures/critical_path.h"
#include "sim/analysis/measures/heartbeat_step.h"
#include "tests/app/fixture.h"

namespace fairway::testing {
namespace {

constexpr std::string_view kDiamond = R"(
apps:
  - {name: last, am: none, after: [quick, slow], deadline: 60s, stages: [{duration: 10s}]}
  - {name: first, am: none, stages: [{duration: 10s}]}
  - {name: quick, am: none, after: [first], submit: 15s, deadline: 60s, stages: [{duration: 10s}]}
  - {name: slow, am: none, after: [first], stages: [{duration: 50s}]}
)";

TEST_CASE("an app is submitted when its last predecessor has finished, and not before its own time") {
  const Metrics metrics = evaluate_yaml(one_node(4, kDiamond)).metrics;
  CHECK(metrics.apps[2].submitted == 15'000);
  CHECK(metrics.apps[3].submitted == metrics.apps[1].ended);
  CHECK(metrics.apps[0].submitted == metrics.apps[3].ended);
  CHECK(metrics.apps[0].missed_deadline);
  CHECK_FALSE(metrics.apps[2].missed_deadline);
}

TEST_CASE("the critical path follows the predecessors that ended last") {
  const Scenario scenario = read_scenario_text(one_node(4, kDiamond));
  CHECK(critical_path(*scenario.workload, evaluate(scenario, {}, {}).metrics) == std::vector<std::uint32_t>{1, 3, 0});
}

TEST_CASE("the successors of an app that does not finish are reported, and the run ends") {
  const Evaluation run = evaluate_yaml(one_node(4, std::string{kDiamond} + "events: [{at: 5s, kill-app: first}]"));
  CHECK(run.result.ending == Ending::kAllAppsEnded);
  CHECK(run.result.end == 5000);
  CHECK(run.metrics.setbacks.at(3).detail == "never submitted: it comes after first, which did not finish");
  CHECK(run.metrics.cluster.deadlines_missed == 2);
}

TEST_CASE("a large workload in step with the heartbeat gets a warning") {
  const auto warnings = [](const char* every, int times) {
    int count = 0;
    const auto yaml =
        fmt::format("cluster: {{nodes: [{{count: 2}}]}}\napps: [{{name: x, every: {}, times: {}}}]", every, times);
    warn_if_in_step_with_heartbeat(read_scenario_text(yaml), [&](const Diagnostic&) { ++count; });
    return count;
  };
  CHECK(warnings("7s", 100) == 1);
  CHECK(warnings("7s", 99) == 0);
  CHECK(warnings("7013ms", 100) == 0);
}

}  // namespace
}  // namespace fairway::testing
