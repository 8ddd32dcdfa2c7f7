#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

constexpr std::string_view kScenario = R"(
cluster: {nodes: [{memory: 8Gi, vcores: 8}]}
scheduler: {calculator: memory, queues: {etl: {capacity: 50}, ml: {capacity: 50}}}
apps:
  - {name: nightly, queue: etl, user: alice, am: none, stages: [{count: 8, duration: 10m}]}
  - {name: lost, queue: nowhere, stages: [{duration: 1s}]}
expect:
  - {app: nightly, end: {max: 15m}}
  - {app: lost, wait: {max: 1m}}
)";

TEST_CASE("why gives the cause and a fix that can be pasted") {
  Sandbox sandbox;
  const Invocation why = invoke_fairway({"why", sandbox.write("s.yaml", kScenario), "nightly"});
  CHECK(why.code == 0);
  CHECK(why.printed("nightly (alice in root.etl) was pending for 10m 2s."));
  CHECK(why.printed("user-limit"));
  CHECK(why.printed("pending 10m 2s -> 7s\n    --set yarn.scheduler.capacity.root.etl.user-limit-factor=2\n"));
}

TEST_CASE("why's JSON is the same on any thread count and engine, and each fix does what it says") {
  Sandbox sandbox;
  const std::string file = sandbox.write("s.yaml", kScenario);
  const std::string text = invoke_fairway({"why", file, "nightly", "--json", "--jobs", "1"}).out;
  CHECK(invoke_fairway({"why", file, "nightly", "--json", "--jobs", "4", "--every-heartbeat"}).out == text);

  const auto answer = nlohmann::json::parse(text);
  CHECK(answer["waited_ms"] == 602'000);
  CHECK(answer["causes"][0]["queue"] == "root.etl");
  REQUIRE_FALSE(answer["fixes"].empty());
  for (const auto& fix : answer["fixes"]) {
    std::vector<std::string> arguments{"why", file, "nightly", "--json", "--no-fixes"};
    for (const auto& [key, value] : fix["set"].items()) {
      arguments.insert(arguments.end(), {"--set", key + "=" + value.get<std::string>()});
    }
    CHECK(nlohmann::json::parse(invoke_fairway(arguments).out)["waited_ms"] == fix["waited_ms"]);
  }
}

TEST_CASE("a misspelt app is bad input") {
  Sandbox sandbox;
  const Invocation why = invoke_fairway({"why", sandbox.write("s.yaml", kScenario), "nighlty"});
  CHECK(why.code == 2);
  CHECK(why.complained("did you mean 'nightly'?"));
}

TEST_CASE("run totals the causes by queue, and a failed expectation names its own") {
  Sandbox sandbox;
  const std::string file = sandbox.write("s.yaml", kScenario);
  const Invocation run = invoke_fairway({"run", file, "--causes"});
  CHECK(run.printed("Causes of waiting"));
  CHECK(run.printed("main cause: user-limit"));
  CHECK(run.printed("main cause: mapping"));

  const auto queues =
      nlohmann::json::parse(invoke_fairway({"run", file, "--causes", "--json"}).out)["causes"]["queues"];
  REQUIRE(queues.size() == 2);
  CHECK(queues[0]["causes"][0]["refused"] == 1);
  CHECK(queues[1]["queue"] == "root.etl");
  CHECK(queues[1]["pending_ms"] == 602'000);
}

}  // namespace
}  // namespace fairway::testing
