#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/check/config_folder.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

const std::string kTwoQueues = R"(until: 5m
cluster: {nodes: [{count: 10, memory: 10Gi, vcores: 100}]}
scheduler:
  calculator: memory
  queues:
    b: {capacity: 20, maximum-capacity: 50, user-limit-factor: 2, maximum-am-resource-percent: 0.25}
    a: {capacity: 80}
)";

TEST_CASE_FIXTURE(ConfigFolder, "the queues table is sorted by path, and only leaves have app limits") {
  CHECK(run_check({write("s.yaml", kTwoQueues), "--queues", "-"}).out ==
        "queue,label,guaranteed_mb,guaranteed_vcores,guaranteed_gpus,maximum_mb,maximum_vcores,maximum_gpus,"
        "am_limit_mb,max_apps,max_apps_per_user\n"
        "root,,102400,1000,0,102400,1000,0,,,\n"
        "root.a,,81920,800,0,102400,1000,0,10240,8000,8000\n"
        "root.b,,20480,200,0,51200,500,0,13312,2000,2000\n");
}

TEST_CASE_FIXTURE(ConfigFolder, "one user gets what check says, and at most one container more") {
  const std::string scenario = kTwoQueues + "apps: [{name: big, queue: b, stages: [{count: 90, duration: forever}]}]";
  const nlohmann::json queue = run_check({write("s.yaml", scenario), "--json"}).queue("root.b");
  CHECK(queue["one_user"]["memory_mb"] == 40 * 1024);
  CHECK(run_yaml(scenario).containers.size() == 41);
}

TEST_CASE_FIXTURE(ConfigFolder, "as many masters start as check says, in all and for one user") {
  for (const bool one_user : {false, true}) {
    std::string scenario = kTwoQueues + "apps:\n";
    for (int index = 0; index < 10; ++index) {
      const std::string name = "app" + std::to_string(index);
      scenario.append("- {name: ").append(name).append(", user: ").append(one_user ? "alice" : name);
      scenario += ", queue: b, submit: 5s, am: {memory: 2Gi}, stages: [{duration: forever}]}\n";
    }
    const nlohmann::json queue = run_check({write("s.yaml", scenario), "--json"}).queue("root.b");
    const std::size_t masters = queue[one_user ? "masters_per_user" : "masters"];
    CHECK(masters == (one_user ? 5 : 6));
    CHECK(run_yaml(scenario).containers.size() == 2 * masters);
  }
}

TEST_CASE_FIXTURE(ConfigFolder, "preemption that check calls too timid takes no GPU, and with the fix it does") {
  const auto scenario = [](const std::string& per_round) {
    return R"(until: 5m
cluster: {nodes: [{memory: 100Gi, vcores: 100, gpus: 8}]}
scheduler:
  queues: {a: {capacity: 50, user-limit-factor: 2}, b: {capacity: 50, user-limit-factor: 2}}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: )" +
           per_round + R"(
apps:
- {name: early, queue: a, stages: [{count: 8, gpus: 1, duration: forever}]}
- {name: late, queue: b, submit: 1m, stages: [{count: 4, gpus: 1, duration: forever}]})";
  };
  const auto findings = run_check({write("s.yaml", scenario("0.1")), "--json"}).findings("timid-preemption");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]["line"] == 7);
  CHECK(mentions(findings[0]["fix"], "to 0.13"));
  CHECK(run_yaml(scenario("0.1")).count("preempted") == 0);
  CHECK(run_check({write("s.yaml", scenario("0.13")), "--strict"}).exit_code == 0);
  CHECK(run_yaml(scenario("0.13")).count("preempted") > 0);
}

TEST_CASE_FIXTURE(ConfigFolder, "without a cluster, percentages stay fractions and amounts stay amounts") {
  const std::string parts =
      write("parts.xml", hadoop_xml({"~root.queues=a,b", "~root.a.capacity=3w", "~root.b.capacity=1w"}));
  CHECK(run_check({parts, "--json"}).queue("root.b")["guaranteed"] == nlohmann::json{{"fraction", 0.25}});
  const std::string amounts =
      write("amounts.xml", hadoop_xml({"~root.queues=a", "~root.a.capacity=[memory=8Gi,vcores=2]"}));
  const Checked checked = run_check({amounts, "--json"});
  CHECK(checked.queue("root.a")["guaranteed"]["memory_mb"] == 8192);
  CHECK(checked.queue("root.a")["max_apps"].is_null());
  CHECK(checked.findings("zero-limit").empty());
  CHECK(run_check({parts, "--queues", path("queues.csv")}).exit_code == 2);
}

TEST_CASE_FIXTURE(ConfigFolder, "--cluster takes groups of nodes, or a scenario's nodes, and --set wins") {
  const std::string config = write(
      "queues.xml", hadoop_xml({"~root.queues=a,b", "~root.a.capacity=100", "~root.b.accessible-node-labels=x",
                                "~root.b.accessible-node-labels.x.capacity=100", "~root.a.accessible-node-labels= "}));
  const Checked groups = run_check(
      {config, "--json", "--cluster", "count=2,memory=8Gi,vcores=4", "--cluster", "memory=4g,vcores=4,label=x"});
  CHECK(groups.queue("root.a")["guaranteed"]["memory_mb"] == 16384);
  CHECK(groups.queue("root.b", "x")["guaranteed"]["memory_mb"] == 4096);
  CHECK(groups.queue("root.a", "x").is_null());
  const Checked borrowed = run_check({config, "--json", "--cluster", write("s.yaml", kTwoQueues), "--set",
                                      "yarn.scheduler.capacity.root.b.maximum-capacity=25"});
  CHECK(borrowed.queue("root.b")["maximum"]["memory_mb"] == 25600);
  CHECK(run_check({config, "--cluster", "20 nodes"}).exit_code == 2);
}

TEST_CASE_FIXTURE(ConfigFolder, "the text shows the tree and the findings, which fail only --strict") {
  const std::string file = write("s.yaml", kTwoQueues);
  const Checked checked = run_check({file});
  CHECK(checked.exit_code == 0);
  CHECK(mentions(checked.out, "Cluster: 100 GiB"));
  CHECK(mentions(checked.out, file + ":6: root.b may grow to 50 GiB"));
  CHECK(run_check({file, "--strict"}).exit_code == 1);
}

TEST_CASE_FIXTURE(ConfigFolder, "a config that Hadoop refuses exits with 2 and leaves no table") {
  const Checked checked = run_check({write("s.yaml", kTwoQueues), "--set", "yarn.scheduler.capacity.root.a.capacity=70",
                                     "--queues", path("queues.csv")});
  CHECK(checked.exit_code == 2);
  CHECK_FALSE(std::filesystem::exists(path("queues.csv")));
}

}  // namespace
}  // namespace fairway::testing
