#include <doctest/doctest.h>

#include <fstream>

#include <nlohmann/json.hpp>
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

constexpr const char* kCases = FAIRWAY_SOURCE_DIR "/tests/tune/cases/";

/// The settings that a case's comments know to pass.
std::vector<std::string> run_with_known_config(const std::string& file) {
  constexpr std::string_view kMark = "# known: ";
  std::vector<std::string> arguments{"run", file};
  std::ifstream text{file};
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with(kMark))
      arguments.insert(arguments.end(), {"--set", "yarn.scheduler.capacity." + line.substr(kMark.size())});
  }
  return arguments;
}

struct TuneFixture {
  /// Two queues with a job each, of 24 one-minute tasks, on 16 slots.
  Invocation tune(const std::string& targets, std::vector<std::string> arguments = {},
                  const std::string& queues = "{a: {capacity: 50}, b: {capacity: 50}}") {
    file = box.write(
        "s.yaml", "cluster: {nodes: [{name: w, count: 4, memory: 4Gi, vcores: 4}]}\nscheduler:\n  queues: " + queues +
                      R"(
apps:
  - {name: x, queue: a, am: none, stages: [{count: 24, duration: 60}]}
  - {name: y, queue: b, am: none, stages: [{count: 24, duration: 60}]}
expect: )" + targets + "\n");
    // Whatever hurries x costs y, which has no target in most of these tests.
    if (is_harm_allowed) arguments.insert(arguments.end(), {"--allow", "* run-time-mean +1h"});
    arguments.insert(arguments.begin(),
                     {"tune", file, "--budget", "150", "--checks", "2", "--jitter", "0", "-o", box.path("out.xml")});
    return invoke_fairway(arguments);
  }
  [[nodiscard]] bool written_config_passes() const {
    return invoke_fairway({"run", file, "--config", box.path("out.xml")}).code == 0;
  }

  Sandbox box;
  std::string file;
  bool is_harm_allowed = true;
};

constexpr const char* kHurryX = "[{app: x, end: {max: 150}}]";

TEST_CASE("each case misses today, and both the known config and the written one pass") {
  for (const char* name : {"borrowing", "gpus", "masters", "heavy-user", "weights", "many-queues"}) {
    const std::string file = std::string{kCases} + name + ".yaml";
    CAPTURE(file);
    const Sandbox box;
    CHECK(invoke_fairway({"run", file}).code == 1);
    CHECK(invoke_fairway(run_with_known_config(file)).code == 0);
    // The known configs take from queues that have no target.
    CHECK(invoke_fairway({"tune", file, "--budget", "300", "--checks", "0", "--allow", "* run-time-mean +1h", "-o",
                          box.path("t.xml")})
              .code == 0);
    CHECK(invoke_fairway({"run", file, "--config", box.path("t.xml")}).code == 0);
  }
}

TEST_CASE_FIXTURE(TuneFixture, "a config that passes is left as it is") {
  const Invocation done = tune("[{app: x, end: {max: 1h}}]", {"--json"});
  CHECK(done.printed(R"("changes":[])"));
  CHECK(written_config_passes());
}

TEST_CASE_FIXTURE(TuneFixture, "the change is the smallest that a sweep of every value finds") {
  tune(kHurryX, {"--lock", "root"});
  const std::string swept =
      invoke_fairway({"sweep", file, "--vary", "a.capacity=51..99", "--take-from", "siblings", "--csv", "-"}).out;
  const std::string least = swept.substr(swept.find(",passed,") - 2, 2);
  for (const std::string search : {"guided", "cma-es", "random"}) {
    CAPTURE(search);
    const Invocation done =
        tune(kHurryX, {"--search", search, "--lock", "user-limit-factor,maximum-capacity,minimum-user-limit-percent"});
    CHECK(done.printed("Changing 2 settings"));
    CHECK(box.read("out.xml").find("a.capacity</name>\n    <value>" + least + "<") != std::string::npos);
    CHECK(written_config_passes());
  }
}

TEST_CASE("the setting that lifts the true cause is tried first, and a stream keeps its tasks") {
  Sandbox box;
  const std::string file = box.write("s.yaml", R"(
until: 1h
cluster: {nodes: [{count: 2, memory: 16Gi, vcores: 16}]}
scheduler: {queues: {stream: {capacity: 25}, etl: {capacity: 75, maximum-capacity: 75, user-limit-factor: 2}}}
apps:
  - {name: clicks, queue: stream, am: none, stages: [{count: 4, memory: 2Gi, duration: forever}]}
  - {name: backfill, queue: etl, am: none, submit: 20s, stages: [{count: 120, memory: 2Gi, duration: 3m}]}
  - {name: hourly, queue: etl, am: none, submit: 2m, stages: [{count: 2, memory: 2Gi, duration: 1m}]}
expect: [{app: hourly, end: {max: 10m}}]
)");
  const Invocation done = invoke_fairway({"tune", file, "--budget", "12", "--checks", "2", "--json"});
  CHECK(done.code == 0);
  CHECK_MESSAGE(done.printed("root.etl.ordering-policy"), done.out);
  CHECK_FALSE(done.printed("capacity\""));
}

TEST_CASE_FIXTURE(TuneFixture, "a queue without a target may not pay much, unless that is allowed, and is named") {
  const std::vector<std::string> locks{"--lock", "user-limit-factor,maximum-capacity,minimum-user-limit-percent"};
  const Invocation allowed = tune(kHurryX, locks);
  CHECK(allowed.code == 0);
  CHECK(allowed.printed("Who pays:\n  root.b"));
  is_harm_allowed = false;
  const Invocation guarded = tune(kHurryX, locks);
  CHECK(guarded.code == 1);
  CHECK(guarded.printed("the cost to root.b stays small"));
  CHECK(tune("[{app: x, end: {max: 150}}, {app: y, end: {max: 1h}}]", locks).code == 0);
}

TEST_CASE_FIXTURE(TuneFixture, "absolute resources keep their sum") {
  const Invocation done = tune(kHurryX, {"--lock", "user-limit-factor,maximum-capacity,priority", "--json"},
                               "{a: {capacity: '[memory=8192,vcores=8]'}, b: {capacity: '[memory=8192,vcores=8]'}}");
  CHECK(done.printed("[memory=12288,vcores=12]"));
  CHECK(done.printed("[memory=4096,vcores=4]"));
  CHECK(written_config_passes());
}

TEST_CASE_FIXTURE(TuneFixture, "locks and bounds hold, even where that means failing, and nothing is written then") {
  CHECK(tune(kHurryX, {"--lock", "root"}).code == 1);
  const Invocation bounded = tune(kHurryX, {"--lock", "user-limit-factor", "--bound", "b.capacity=45.."});
  CHECK(bounded.code == 1);
  CHECK(bounded.printed("No run met it"));
  CHECK(box.names() == std::vector<std::string>{"s.yaml"});
}

TEST_CASE_FIXTURE(TuneFixture, "a locked capacity locks its parent's, which it is a share of") {
  const std::string nested = "{a: {capacity: 50}, p: {capacity: 50, queues: {b: {capacity: 100}}}}";
  CHECK(tune(kHurryX, {"--lock", "user-limit-factor"}, nested).code == 0);
  CHECK(tune(kHurryX, {"--lock", "user-limit-factor", "--lock", "root.p.b.capacity"}, nested).code == 1);
}

TEST_CASE_FIXTURE(TuneFixture, "targets that conflict are named, and no others") {
  const Invocation done =
      tune("[{app: x, end: {max: 150}}, {app: x, wait: {max: 1h}}, {app: y, end: {max: 150}}]", {"--json"});
  CHECK(done.code == 1);
  CHECK(done.printed(R"("conflicts":[[0,2]])"));
}

TEST_CASE_FIXTURE(TuneFixture, "sizing finds the fewest nodes, above or below today's") {
  // A queue has two slots for each node, so one wave takes 12 nodes, and six waves take 2.
  CHECK(tune("[{app: x, end: {max: 90}}]", {"--size", "w", "--json"}).printed(R"("nodes":12,"proven":true)"));
  CHECK(tune("[{app: x, end: {max: 400}}]", {"--size", "w", "--json"}).printed(R"("nodes":2,"proven":true)"));
}

TEST_CASE_FIXTURE(TuneFixture, "the closest config to a target out of reach has no change that does nothing") {
  const Invocation result = tune("[{app: x, end: {max: 1}}]", {"--lock", "priority", "--json"});
  CHECK(result.code == 1);
  CHECK(nlohmann::json::parse(result.out)["changes"].size() <= 3);
}

TEST_CASE("a config that Hadoop refuses is no fault of the scenario, even if that is all on one line") {
  Sandbox box;
  const std::string file = box.write(
      "s.yaml",
      "{cluster: {nodes: [{memory: 4Gi, vcores: 4}]}, scheduler: {queues: {a: {capacity: 50}, b: {capacity: 50}}}, "
      "apps: [{name: x, queue: a, stages: [{duration: 1}]}], expect: [{app: x, end: {max: 60}}]}");
  const Invocation result = invoke_fairway({"sweep", file, "--vary", "a.capacity=50,70", "--json"});
  CHECK(nlohmann::json::parse(result.out)["rows"][1]["status"] == "refused");
}

TEST_CASE_FIXTURE(TuneFixture, "bad usage is named") {
  CHECK(tune("[]").complained("no targets"));
  CHECK(tune(kHurryX, {"--lock", "root.c"}).complained("names no setting"));
  CHECK(tune(kHurryX, {"--bound", "a.capacity=9"}).complained("not KEY=MIN..MAX"));
  CHECK(tune(kHurryX, {"--bound", "capacity=60.."}).complained("cannot keep the sum"));
  CHECK(tune(kHurryX, {"--size", "v"}).complained("no nodes of a group"));
}

}  // namespace
}  // namespace fairway::testing
