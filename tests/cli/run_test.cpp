#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using nlohmann::json;

std::string scenario_with(const std::string& rest = {}) {
  return R"(cluster: {nodes: [{name: n, memory: 8Gi, vcores: 8}]}
apps:
  - {name: job, stages: [{memory: 2Gi, duration: 10s}]}
)" + rest;
}

TEST_CASE("run writes the two tables") {
  Sandbox box;
  const std::string file =
      box.write("s.yaml", scenario_with("  - {name: '=lost', queue: nowhere, stages: [{duration: 1s}]}"));
  const Invocation run = invoke_fairway({"run", file, "--containers", box.path("c.csv"), "--apps", box.path("a.csv")});
  CHECK(run.code == 0);
  CHECK(box.read("c.csv") ==
        "app,stage,node,memory_mb,vcores,gpus,start_ms,end_ms,outcome\n"
        "job,am,n,1024,1,0,0,12000,finished\n"
        "job,tasks,n,2048,1,0,1000,11000,finished\n");
  CHECK(box.read("a.csv") ==
        "app,queue,submit_ms,start_ms,end_ms,outcome\n"
        "job,root.default,0,0,12000,finished\n"
        "'=lost,,0,,0,rejected\n");
  CHECK(run.printed("2 apps: 1 finished, 1 rejected"));
  CHECK(run.printed("Apps that did not finish"));
}

TEST_CASE("a table on standard output is alone there") {
  Sandbox box;
  const std::string file = box.write("s.yaml", scenario_with());
  const Invocation run = invoke_fairway({"run", file, "--apps", "-"});
  CHECK(run.out == "app,queue,submit_ms,start_ms,end_ms,outcome\njob,root.default,0,0,12000,finished\n");
  CHECK(run.complained("1 finished"));
  CHECK(invoke_fairway({"run", file, "--apps", "-", "--json"}).code == 2);
}

TEST_CASE("no output replaces an input or another output, and a refused run leaves none") {
  Sandbox box;
  const std::string file = box.write("s.yaml", scenario_with());
  const std::string table = box.path("t.csv");
  CHECK(invoke_fairway({"run", file, "--apps", file}).code == 2);
  CHECK(invoke_fairway({"run", file, "--apps", table, "--containers", table}).code == 2);
  CHECK(
      invoke_fairway({"run", file, "--apps", table, "--set", "yarn.scheduler.capacity.root.default.capacity=5"}).code ==
      2);
  CHECK(box.names() == std::vector<std::string>{"s.yaml"});
  CHECK(box.read("s.yaml") == scenario_with());
}

TEST_CASE("a failed expectation prints wanted and got, and exits with 1") {
  Sandbox box;
  const Invocation run =
      invoke_fairway({"run", box.write("s.yaml", scenario_with("expect: [{app: job, end: {max: 5s}}]"))});
  CHECK(run.code == 1);
  CHECK(run.printed("FAILED  app job: end  wanted at most 5s, got 12s; main cause: heartbeat (line 4)"));
}

TEST_CASE("a run that can no longer change says so") {
  Sandbox box;
  const std::string file = box.write("s.yaml", scenario_with("  - {name: service, stages: [{duration: forever}]}"));
  CHECK(invoke_fairway({"run", file}).printed("nothing can change any more"));
}

TEST_CASE("a setting that is not modelled is named") {
  Sandbox box;
  const std::string key = "yarn.scheduler.capacity.multi-node-placement-enabled";
  CHECK(invoke_fairway({"run", box.write("s.yaml", scenario_with()), "--set", key + "=true"}).complained(key));
}

TEST_CASE("--json is one document, with null for what never came") {
  Sandbox box;
  const std::string file =
      box.write("s.yaml", scenario_with("  - {name: huge, stages: [{memory: 1Ti, duration: 1s}]}"));
  const json document = json::parse(invoke_fairway({"run", file, "--json", "--stats"}).out);
  CHECK(document["format_version"] == 1);
  CHECK(document["queues"][1]["queue"] == "root.default");
  CHECK(document["queues"][1]["wait_ms"]["p50"] == 1000);
  CHECK(document["queues"][1]["wait_ms"]["max"].is_null());
  CHECK(document["apps"][0]["use"]["peak"]["memory_mb"] == 3072);
  CHECK(document["apps"][1]["reason"]["cause"] == "invalid-request");
  CHECK(document["stats"]["allocations"] == document["containers"]);
}

TEST_CASE("a folder runs whole, past failures and errors, with the same bytes on any number of threads") {
  Sandbox box;
  box.write("in/a.yaml", scenario_with("expect: [{outcome: finished}]"));
  box.write("in/deep/b.yml",
            scenario_with("  - {name: <b>, stages: [{duration: 1s}]}\nexpect: [{app: <b>, wait: 0s}]"));
  box.write("in/.hidden/c.yaml", "not a scenario");
  CHECK(invoke_fairway({"run", box.path("in")}).code == 1);

  box.write("in/c.yaml", "clutser: {}");
  const Invocation run = invoke_fairway({"run", box.path("in"), "--junit", box.path("junit.xml")});
  CHECK(run.code == 2);
  CHECK(run.printed("3 scenarios: 1 passed, 1 failed, 1 could not be run"));
  CHECK(run.complained("c.yaml:1"));
  const std::string junit = box.read("junit.xml");
  CHECK(junit.find(R"(<testsuites name="fairway" tests="3" failures="1" errors="1">)") != std::string::npos);
  CHECK(junit.find("app &lt;b") != std::string::npos);

  const std::string on_one = invoke_fairway({"run", box.path("in"), "--json", "--jobs", "1"}).out;
  CHECK(on_one == invoke_fairway({"run", box.path("in"), "--json", "--jobs", "2"}).out);
  CHECK(json::parse(on_one)["runs"].size() == 3);
}

TEST_CASE("an empty folder, and a table for many scenarios, are errors") {
  Sandbox box;
  CHECK(invoke_fairway({"run", box.path()}).complained("holds no .yaml"));
  box.write("a.yaml", scenario_with());
  CHECK(invoke_fairway({"run", box.path(), "--apps", box.path("a.csv")}).complained("name one scenario file"));
}

}  // namespace
}  // namespace fairway::testing
