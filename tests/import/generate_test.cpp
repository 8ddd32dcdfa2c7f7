#include <algorithm>
#include <set>

#include "tests/import/importing.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

Conversion generate(const std::string& file, const Words& flags = {}) { return Conversion{{file}, flags, "generate"}; }

TEST_CASE("the seed alone decides the workload") {
  const std::string load = "span: 1h\napps-per-hour: 20\n";
  CHECK(generate(load).yaml() == generate(load).yaml());
  CHECK(generate(load).app().submit != generate(load, {"--seed", "2"}).app().submit);
}

TEST_CASE("arrivals follow the rate, the day and the mix, and sizes their quantiles") {
  const std::vector<AppSpec> apps = apps_of(generate(R"(
apps-per-hour: 100
daily-swing: 80%
peak: 6h
mix:
  - {queue: etl, share: 3, duration: {median: 1m, p95: 20m}}
  - {queue: ml, kind: gang, count: 4, gpus: [1, 2], users: [ann], duration: {median: 1m, p95: 20m}}
)")
                                                .scenario());
  const auto share = [&](const auto& holds) {
    return static_cast<double>(std::ranges::count_if(apps, holds)) / static_cast<double>(apps.size());
  };
  CHECK(std::abs(std::ssize(apps) - 2400) < 150);
  // The mean of the cosine over the busy half of the day is 2 / pi.
  CHECK(std::abs(share([](const AppSpec& app) { return app.submit < 43'200'000; }) - 0.755) < 0.03);
  CHECK(
      std::abs(share([](const AppSpec& app) { return app.submission.gang_size == 4 && app.submission.user == "ann"; }) -
               0.25) < 0.03);
  CHECK(std::abs(share([](const AppSpec& app) { return app.stages[0].duration <= 60'000; }) - 0.5) < 0.03);
  CHECK(std::abs(share([](const AppSpec& app) { return app.stages[0].duration <= 1'200'000; }) - 0.95) < 0.015);
}

TEST_CASE("a load is a share of the scarcest resource") {
  // An app holds 10 vcores for 10 minutes, so half of 100 vcores is 30 apps an hour.
  const Scenario scenario = generate(R"(
span: 2d
load: 50%
cluster: {nodes: [{count: 5, memory: 1Ti, vcores: 20}]}
mix: [{count: 9, duration: 10m}]
)")
                                .scenario();
  CHECK(std::abs(static_cast<int>(scenario.workload->size()) - 1440) < 120);
}

TEST_CASE("a node that fails comes back as it was") {
  const Scenario scenario = generate("apps-per-hour: 1\nfailures: {every: 2h, down: 1ms}\n").scenario();
  REQUIRE(scenario.events.size() >= 2);
  CHECK(scenario.events[1].at == scenario.events[0].at + 1);
  CHECK(scenario.events[1].add_nodes.at(0).name == scenario.events[0].remove_nodes.at(0));
  CHECK(scenario.events[1].add_nodes.at(0).size == scenario.nodes[0].size);
}

TEST_CASE("a bare config gets apps that finish, in each queue that takes any") {
  std::string config;
  for (const std::string setting : {"queues=a,b,off", "a.capacity=50", "b.capacity=40", "b.maximum-allocation-mb=2048",
                                    "off.capacity=10", "off.state=STOPPED"}) {
    config += "yarn.scheduler.capacity.root." + setting + "\n";
  }
  const Run run = run_scenario(generate(config, {"--span", "20m", "--load", "0.2"}).scenario());
  std::set<std::string> queues;
  for (const AppRow& app : run.apps) {
    CHECK(app.outcome == "finished");
    queues.insert(app.queue);
  }
  CHECK(queues == std::set<std::string>{"root.a", "root.b"});
}

TEST_CASE("an SLS synthetic load gives its jobs within its times") {
  const Scenario scenario =
      generate(R"({"num_jobs": 50, "num_nodes": 6, "nodes_per_rack": 4, "workloads": [{"queue_name": "q",
      "job_classes": [{"mtasks_avg": 5, "mtasks_stddev": 1, "mtime_avg": 10, "rtasks_avg": 1}],
      "time_distribution": [{"time": 0, "weight": 0}, {"time": 60, "weight": 1}, {"time": 120, "weight": 0}]}]})")
          .scenario();
  CHECK(scenario.workload->size() == 50);
  CHECK(scenario.nodes.at(5).rack == "rack1");
  for (const AppSpec& app : apps_of(scenario)) {
    CHECK(app.submit / 60'000 == 1);
    CHECK(app.stages.at(1).after.size() == 1);
  }
}

TEST_CASE("a bad description is refused") {
  generate("span: 1h\nmix: [{durtion: 5}]").check_refused({"in0:2", "'duration'?"});
  generate("mix: [{count: {median: 9, p95: 2}}]").check_refused({"at most the p95"});
  generate("span: 9000d\napps-per-hour: 100000").check_refused({"limit"});
}

}  // namespace
}  // namespace fairway::testing
