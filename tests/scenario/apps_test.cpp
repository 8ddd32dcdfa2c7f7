#include <fmt/format.h>

#include <thread>

#include "tests/scenario/reading.h"

namespace fairway::testing {
namespace {

using Indices = std::vector<std::uint32_t>;

TEST_CASE("an app that says little gets the defaults") {
  const AppSpec app = read_with_cluster("apps: [{name: a, stages: [{duration: 5}]}]").workload->app(0);
  CHECK(app.submission.queue == "default");
  CHECK(app.submission.user == "user");
  CHECK(!app.submission.priority);
  const Request master = app.submission.master.value_or(Request{});
  CHECK(master.size == Resources::of(1024, 1));
  CHECK(master.priority == 0);
  const StageSpec& stage = app.stages.at(0);
  CHECK(stage.name == "tasks");
  CHECK(stage.count == 1);
  CHECK(stage.duration == 5000);
  CHECK(stage.request.priority == 1);
}

TEST_CASE("sessions, elastic stages and training jobs keep what they say") {
  const Scenario scenario = read_with_cluster(R"(
apps:
  - name: session
    priority: -2
    am: {startup: 10s, linger: 10m, keep-containers: yes}
    recorded: {start: 1s, end: 1h}
    stages:
      - {name: b, after: a, delay: 5s, duration: forever, racks: default-rack, relax: false}
      - {name: a, work: 260m, count: {min: 2, max: 26}, task: 10s, reuse: true}
  - name: job
    am: none
    gang: true
    checkpoint: 10m
    framework: TensorFlow
    stages:
      - {name: ps, count: 2, ends-with: worker}
      - {name: worker, count: 4, gpus: 1, resources: {fpga: 3}, duration: 1h}
      - {name: export, after: [worker], duration: 1m}
)");
  const AppSpec session = scenario.workload->app(0);
  CHECK(session.submission.priority == -2);
  CHECK(session.submission.keeps_containers);
  CHECK(session.master_linger == 600'000);
  CHECK(session.recorded.end == 3'600'000);
  CHECK(session.stages[0].after == std::vector<StageIndex>{1});
  CHECK(session.stages[0].duration == kForever);
  CHECK(!session.stages[0].request.relax);
  CHECK(session.stages[1].count == 26);
  CHECK(session.stages[1].elastic.value_or(ElasticSpec{}).min_count == 2);
  CHECK(session.stages[1].elastic.value_or(ElasticSpec{}).work == 15'600'000);

  const AppSpec job = scenario.workload->app(1);
  CHECK(!job.submission.master);
  CHECK(job.submission.gang_size == 6);
  CHECK(job.framework == "tensorflow");
  CHECK(job.stages[0].ends_with == 1);
  CHECK(job.stages[1].request.size == Resources{{1024, 1, 1, 3}});
  CHECK(scenario.types.find("fpga") == 3);
}

TEST_CASE("mistakes in apps are named with their line and a fix") {
  check_refused("apps:\n- name: a\n  stages:\n  - {duraton: 1}", {":5", "'duraton'", "Did you mean 'duration'?"});
  check_refused("apps:\n- {name: a}\n- {name: b}\n- {name: a}", {":5", "duplicate app name 'a'", "line 3"});
  check_refused("apps: [{name: a, stages: [{duration: 1}, {duration: 2}]}]", {"duplicate stage name 'tasks'"});
  check_refused("apps: [{name: a, stages: [{name: am, duration: 1}]}]", {"'am'"});
  check_refused("apps: [{name: a, stages: [{name: map, duration: 1}, {after: mpa, duration: 1}]}]",
                {"'mpa'", "'map'?"});
  check_refused("apps: [{name: a, stages: [{count: 2}]}]", {"needs 'duration'"});
  check_refused("apps: [{name: a, stages: [{count: -1, duration: 1}]}]", {"'count'", "'-1'"});
  check_refused("apps: [{name: a, stages: [{memory: lots, duration: 1}]}]", {"'lots'", "4Gi"});
  check_refused("apps: [{name: a, stages: [{work: 1h, count: {min: 3, max: 2}}]}]", {"'min'", "0 to 2"});
  check_refused("apps: [{name: a, min-available: 3, stages: [{count: 2, duration: 1}]}]", {"1 to 2"});
  check_refused("apps: [{name: a, running: true, submit: 5}]", {"running at time 0"});
  check_refused("apps: [{name: load}, {name: b, after: laod}]", {"'laod'", "'load'?"});
}

TEST_CASE("a cycle is named in full") {
  check_refused(R"(apps: [{name: x, stages: [{name: a, after: c, duration: 1}, {name: b, after: a, duration: 1},
                                             {name: c, after: b, duration: 1}]}])",
                {"a -> c -> b -> a"});
  check_refused("apps: [{name: z, after: a}, {name: a, after: b}, {name: b, after: a}]", {"cycle: a -> b -> a"});
  check_refused("apps: [{name: a, after: a}]", {"a -> a"});
}

TEST_CASE("apps recur up to an 'until' that comes later in the file, and follow the same occurrence") {
  const Scenario scenario = read_with_cluster(R"(
apps:
  - {name: report, every: 1h, submit: 10m, after: load}
  - {name: load, every: 1h, submit: 20m}
  - {name: audit, submit: 90m, after: load}
  - {name: twice, every: 1m, times: 2}
until: 3h
)");
  const Workload& apps = *scenario.workload;
  REQUIRE(apps.size() == 9);
  CHECK(apps.find("load-2") == 5);
  CHECK(apps.submit_time(5) == 140 * 60'000);
  CHECK(apps.app(2).after == Indices{5});
  CHECK(apps.app(6).after == Indices{4});
  CHECK(apps.dependent_apps() == Indices{0, 1, 2, 6});
  check_refused("apps: [{name: a, every: 1h}]", {"without end", "'until'"});
  check_refused("until: 300d\napps: [{name: a, every: 1ms}]", {"past the limit"});
}

TEST_CASE("one fraction puts the whole scenario in thousandths, except under capacity") {
  const std::string apps =
      "apps: [{name: a, stages: [{duration: 1}]}, {name: b, stages: [{gpus: 0.5, duration: 1}]}]\n";
  const std::string shared = kCluster + apps + "scheduler: {policy: hdrf}";
  const Scenario scenario = read_scenario_text(shared);
  CHECK(scenario.nodes[0].size.vcores() == 8000);
  CHECK(scenario.workload->app(0).stages[0].request.size.vcores() == 1000);
  CHECK(scenario.workload->app(1).stages[0].request.size.gpus() == 500);
  check_refused(apps, {":2", "whole vcores and GPUs", "hdrf"});

  std::string warning;
  const Scenario switched =
      read_scenario_text(shared, {.policy = "capacity"}, [&](const Diagnostic& said) { warning = said.cause; });
  CHECK(switched.workload->app(1).stages[0].request.size.gpus() == 1);
  check_mentions(warning, {"rounded up"});
}

TEST_CASE("a workload too long for memory reads back from several threads") {
  constexpr std::uint32_t kApps = 3000;
  const std::string padding(900, 'u');
  std::string yaml = "apps:\n";
  for (std::uint32_t index = 0; index < kApps; ++index)
    yaml += fmt::format("- {{name: a{0}, submit: {0}, user: {1}}}\n", index, padding);
  const Scenario scenario = read_with_cluster(yaml);
  std::array<std::uint32_t, 2> right{};
  const auto verify = [&](std::uint32_t& count) {
    for (std::uint32_t index = 0; index < kApps; ++index) {
      const AppSpec app = scenario.workload->app(index);
      count += app.submit == index * 1000 && app.submission.user == padding &&
               scenario.workload->find(app.submission.name) == index;
    }
  };
  std::thread other{verify, std::ref(right[0])};
  verify(right[1]);
  other.join();
  CHECK(right == std::array{kApps, kApps});
}

}  // namespace
}  // namespace fairway::testing
