#include "tests/scenario/reading.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

std::string setting(const Scenario& scenario, const std::string& key) {
  const Property* property =
      scenario.properties.find(key.starts_with("yarn.") ? key : "yarn.scheduler.capacity." + key);
  return property == nullptr ? "(none)" : property->value;
}

constexpr const char* kConfig =
    "yarn.scheduler.capacity.root.queues=etl,ml\nyarn.scheduler.capacity.root.etl.capacity=50\n"
    "yarn.scheduler.capacity.root.ml.capacity=50\n";

TEST_CASE("without config files the defaults are friendly, and count nodes that join later") {
  const Scenario scenario = read_with_cluster("events: [{at: 1, add-node: {name: big, memory: 64Gi}}]");
  CHECK(setting(scenario, "yarn.scheduler.maximum-allocation-mb") == "65536");
  CHECK(setting(scenario, "yarn.scheduler.maximum-allocation-vcores") == "8");
  CHECK(setting(scenario, "root.default.capacity") == "100");
  CHECK(setting(scenario, "resource-calculator").ends_with("DominantResourceCalculator"));
}

TEST_CASE("queues win over files, properties over queues, and --set over all") {
  Sandbox sandbox;
  sandbox.write("site.txt", kConfig);
  const std::string path = sandbox.write("s.yaml", kCluster + R"(scheduler:
  config: site.txt
  queues:
    elt: {capacity: [memory=4096, vcores=4], accessible-node-labels: [x, y], disable_preemption: yes}
    ml: {capacity: 10, maximum-capacity: 20, priority: 1}
  properties: {yarn.scheduler.capacity.root.ml.maximum-capacity: 30, yarn.scheduler.capacity.root.ml.priority: 2}
)");
  std::string warnings;
  const Scenario scenario = read_scenario_file(path, {parse_settings({"yarn.scheduler.capacity.root.ml.priority=3"})},
                                               [&](const Diagnostic& said) { warnings += said.text(); });
  CHECK(setting(scenario, "root.queues") == "etl,ml,elt");
  CHECK(setting(scenario, "root.ml.capacity") == "10");
  CHECK(setting(scenario, "root.ml.maximum-capacity") == "30");
  CHECK(setting(scenario, "root.ml.priority") == "3");
  CHECK(setting(scenario, "root.elt.capacity") == "[memory=4096,vcores=4]");
  CHECK(setting(scenario, "root.elt.accessible-node-labels") == "x,y");
  CHECK(setting(scenario, "root.elt.disable_preemption") == "true");
  CHECK(setting(scenario, "resource-calculator") == "(none)");
  check_mentions(warnings, {"s.yaml:5", "root.elt", "Did you mean 'etl'?"});
}

TEST_CASE("a config from the command line replaces the queues that a scenario spells out") {
  Sandbox sandbox;
  const ScenarioChange overrides{.config_files = std::vector{sandbox.write("new.txt", kConfig)}};
  const Scenario scenario = read_scenario_text(
      kCluster + "scheduler: {queues: {etl: {capacity: 90, priority: 1}, old: {capacity: 10}}}", overrides);
  CHECK(setting(scenario, "root.queues") == "etl,ml");
  CHECK(setting(scenario, "root.etl.capacity") == "50");
  CHECK(setting(scenario, "root.etl.priority") == "(none)");
}

TEST_CASE("mistakes in the cluster, the scheduler and the events are named") {
  check_refused("shceduler: {}", {":2", "'scheduler'?"});
  check_refused("version: 2", {"newer Fairway"});
  check_refused("scheduler: {config: gone.xml}", {":2", "gone.xml", "relative to the scenario"});
  check_refused("scheduler: {placement: spread}", {"the node that calls decides"});
  check_refused("scheduler: {queues: {a: 50}}", {"{capacity: 50}"});
  check_refused("events: [{at: 1, remove-node: n-2}]", {"'n-2'", "Did you mean"});
  check_refused("events: [{at: 2, remove-node: n-1}, {at: 1, add-node: {name: n-1}}]", {"in the cluster then"});
  check_refused("events: [{at: 1, kill-app: ghost}]", {"'ghost'"});
  check_mentions(refusal_of([] { read_scenario_text("cluster: {nodes: [{name: a-1}, {name: a, count: 2}]}"); }),
                 {"duplicate node name 'a-1'"});
  check_mentions(refusal_of([] { read_scenario_text("cluster: {nodes: [{count: 2000000000}]}"); }), {"1000000"});
  check_mentions(refusal_of([] { read_scenario_text("apps: []"); }), {"no nodes"});
  check_mentions(refusal_of([] { parse_settings({"capacity"}); }), {"KEY=VALUE"});
}

TEST_CASE("a rack that the cluster lacks is a warning, since Hadoop takes the ask") {
  std::string warnings;
  read_scenario_text(kCluster + "apps: [{name: a, stages: [{racks: [r9], duration: 1}]}]", {},
                     [&](const Diagnostic& said) { warnings += said.text(); });
  check_mentions(warnings, {":2", "rack 'r9'"});
}

TEST_CASE("each measure of an expectation is read in its own unit") {
  const auto expected = read_with_cluster(R"(expect:
  - {queue: etl, wait-p95: {max: 2m}, share: {min: 25%}}
  - {at: 1m, usage: {memory: 4Gi}}
  - {app: a, outcome: finished}
  - {user: ann, outcome: {failed: 0}}
)")
                            .expectations;
  REQUIRE(expected.size() == 5);
  CHECK(expected[0].measure.key() == "wait-p95");
  CHECK(expected[0].max == 120'000);
  CHECK(!expected[0].min);
  CHECK(expected[1].min == 0.25);
  CHECK(expected[2].subject == SubjectKind::kCluster);
  CHECK(expected[2].at == 60'000);
  CHECK(expected[2].min == 4096);
  CHECK(expected[2].max == 4096);
  CHECK(expected[3].is_of_every_app);
  CHECK(expected[4].measure.info->name == "outcome");
}

TEST_CASE("an expectation that could not be meant is refused") {
  check_refused("expect: [{queue: a}]", {"measures nothing"});
  check_refused("expect: [{share: {min: 80}}]", {"80%"});
  check_refused("expect: [{end: {min: 2, max: 1}}]", {"nothing can pass"});
  check_refused("expect: [{at: 1, end: 5}]", {"whole run"});
  check_refused("expect: [{usage: {gpus: 1}}]", {"no resource 'gpus'"});
  check_refused("expect: [{wait-p59: 1}]", {"Did you mean"});
}

}  // namespace
}  // namespace fairway::testing
