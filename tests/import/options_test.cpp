#include <fmt/format.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

/// Ten jobs, one a minute from 22:13:20 UTC, each of two 90-second tasks.
std::string ten_jobs(const std::string& user = "ann") {
  std::string jobs;
  for (Millis job = 0; job < 10; ++job) {
    const Millis start = 1'700'000'000'000 + 60'000 * job;
    jobs += fmt::format(R"({{"job.id": "payroll{}", "job.user": "{}", "job.queue.name": "finance",
        "job.start.ms": {}, "job.end.ms": {},
        "job.tasks": [{{"count": 2, "container.duration.ms": 90000, "container.host": "/basement/vault"}}]}})",
                        job, user, start, start + 90'000);
  }
  return jobs;
}

TEST_CASE("--from keeps what is left of the apps that straddle it, and --to ends the arrivals") {
  for (const std::string from : {"130s", "2023-11-14T22:15:30Z"}) {
    const std::vector<AppSpec> apps = apps_of(Conversion{{ten_jobs()}, {"--from", from, "--to", "5m"}}.scenario());
    REQUIRE(apps.size() == 4);
    CHECK(apps[0].running);
    CHECK(apps[0].stages.at(0).duration == 20'000);
    CHECK(apps[1].stages.at(0).duration == 80'000);
    CHECK(!apps[2].running);
    CHECK(apps[2].submit == 50'000);
  }
  Conversion{{ten_jobs()}, {"--from", "1d"}}.check_refused({"no app is left", "2023-11-14 22:13:20"});
  Conversion{{ten_jobs()}, {"--from", "noon"}}.check_refused({"--from", "'noon'"});
}

TEST_CASE("--scale grows or thins the workload, and drops the recorded times") {
  const Scenario grown = Conversion{{ten_jobs()}, {"--scale", "2.5"}}.scenario();
  CHECK(grown.workload->size() == 25);
  CHECK(!grown.workload->has_recorded_times());
  CHECK(Conversion{{ten_jobs()}, {"--scale", "0.5"}}.scenario().workload->size() == 5);
  Conversion{{ten_jobs()}, {"--scale", "0"}}.check_refused({"--scale"});
}

TEST_CASE("--anonymise leaves no name, and the same schedule") {
  const Words files{
      ten_jobs("annabel"),
      "yarn.scheduler.capacity.root.queues=finance\nyarn.scheduler.capacity.root.finance.capacity=100\n"
      "yarn.scheduler.capacity.root.finance.acl_submit_applications=annabel\n"
      "yarn.scheduler.capacity.root.finance.accessible-node-labels=secret\n"
      "yarn.scheduler.capacity.root.attic.capacity=5\nyarn.scheduler.capacity.queue-mappings=u:annabel:finance\n"};
  const Conversion open{files};
  const Conversion disguised{files, {"--anonymise"}};
  for (const std::string name :
       {"annabel", "finance", "payroll", "basement", "vault", "secret", "attic", "2023", "in0"}) {
    open.check_wrote(name);
    CHECK_MESSAGE(disguised.yaml().find(name) == std::string::npos, name);
  }
  const auto replay = [](const Conversion& each) {
    return nlohmann::json::parse(invoke_fairway({"run", each.path(), "--json"}).out).at("recorded").back();
  };
  CHECK(replay(open) == replay(disguised));
}

TEST_CASE("any name survives the trip through YAML") {
  for (const std::string name : {"no", "1e3", "a: b, #c", "*x", "{é}", "null", " lead", "\xC2\x85"}) {
    CHECK(Conversion{{ten_jobs(name)}}.app().submission.user == name);
  }
}

TEST_CASE("gzip changes nothing, and a cut archive is refused") {
  Sandbox sandbox;
  gzFile packed = gzopen(sandbox.path("jobs.gz").c_str(), "wb");
  gzputs(packed, ten_jobs().c_str());
  gzclose(packed);
  const std::string bytes = sandbox.read("jobs.gz");
  CHECK(Conversion{{bytes}}.yaml() == Conversion{{ten_jobs()}}.yaml());
  Conversion{{bytes.substr(0, bytes.size() - 6)}}.check_refused({"cut off"});
}

TEST_CASE("nodes below Hadoop's default minimum allocation give a scenario that runs") {
  const Conversion small{{R"({"nodes": {"node": [{"id": "h:1", "nodeHostName": "h", "state": "RUNNING",
    "usedMemoryMB": 0, "availMemoryMB": 512, "usedVirtualCores": 0, "availableVirtualCores": 2}]}})"}};
  small.check_said("the largest node as the minimum allocation");
  CHECK(invoke_fairway({"run", small.path()}).code == 0);
}

TEST_CASE("run sets simulated against recorded times, by queue") {
  Sandbox sandbox;
  const std::string path = sandbox.write("s.yaml", R"(
cluster: {nodes: [{memory: 8Gi, vcores: 8}]}
apps:
  - {name: a, am: none, recorded: {start: 10, end: 110}, stages: [{duration: 60}]}
  - {name: b, am: none, submit: 200, recorded: {start: 200, end: 210}, stages: [{duration: 30}]}
  - {name: lost, queue: nowhere, recorded: {end: 5}}
)");
  const auto rows = nlohmann::json::parse(invoke_fairway({"run", path, "--json"}).out).at("recorded");
  const auto& queue = rows.at(1);
  CHECK(queue.at("queue") == "root.default");
  CHECK(queue.at("admission").at("recorded_ms") == 5000);
  CHECK(queue.at("run_time").at("recorded_ms") == 55'000);
  CHECK(queue.at("run_time").at("simulated_ms") == 45'000);
  CHECK(queue.at("run_time").at("mean_error_ms") == 30'000);
  CHECK(rows.back().at("unfinished") == 1);
  CHECK(invoke_fairway({"run", path}).printed("-25.0%"));
}

}  // namespace
}  // namespace fairway::testing
