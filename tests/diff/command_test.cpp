#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using nlohmann::json;
using Words = std::vector<std::string>;

constexpr const char* kMoreForEtl = "yarn.scheduler.capacity.root.etl.capacity=75";

/// Each queue runs four tasks at a time. With 75% and 25%, they run six and two.
struct TwoQueues {
  Sandbox box;
  std::string file = box.write("s.yaml", text());

  static std::string text(const std::string& more_apps = {}) {
    return R"(cluster: {nodes: [{count: 2, memory: 4Gi, vcores: 4}]}
scheduler: {queues: {etl: {capacity: 50}, ml: {capacity: 50}}, calculator: memory}
apps:
  - {name: load, queue: etl, am: none, stages: [{count: 30, duration: 5m}]}
  - {name: train, queue: ml, am: none, stages: [{count: 30, duration: 5m}]}
)" + more_apps;
  }

  [[nodiscard]] Invocation shift(const Words& more = {}) const {
    Words words{"diff", file, "--set", kMoreForEtl, "--take-from", "siblings"};
    words.insert(words.end(), more.begin(), more.end());
    return invoke_fairway(words);
  }
};

TEST_CASE_FIXTURE(TwoQueues, "a scenario against itself shows no change, with or without jitter") {
  for (const char* runs : {"1", "20"}) {
    const Invocation diff = invoke_fairway({"diff", file, file, "--runs", runs, "--fail-on", "* end +0%"});
    CHECK(diff.code == 0);
    CHECK(diff.printed("No setting differs.\n"));
    CHECK(diff.printed("\nNo change."));
  }
}

TEST_CASE_FIXTURE(TwoQueues, "a diff names the settings, and who gains and loses") {
  const json diff = json::parse(shift({"--json"}).out);
  CHECK(diff["settings"][1] ==
        json{{"key", "yarn.scheduler.capacity.root.ml.capacity"}, {"before", "50"}, {"after", "25"}});
  CHECK(diff["settings"][2]["key"] == "guarantee of root.etl");
  CHECK(diff["queues"][1]["measures"]["end"]["effect"] == "better");
  CHECK(diff["apps"][1]["measures"]["end"]["effect"] == "worse");
  CHECK(diff["apps"][1]["measures"]["end"]["after"].get<int>() >
        diff["apps"][1]["measures"]["end"]["before"].get<int>());
}

TEST_CASE_FIXTURE(TwoQueues, "repeated runs keep a real change, on any number of threads") {
  const Invocation diff = shift({"--runs", "20", "--jobs", "1"});
  CHECK(diff.printed("worse in 20 of 20 runs"));
  CHECK(diff.out == shift({"--runs", "20", "--jobs", "4"}).out);
  CHECK(shift({"--runs", "8", "--json"}).out != shift({"--runs", "8", "--json", "--seed", "2"}).out);
}

TEST_CASE_FIXTURE(TwoQueues, "repeated runs drop a difference that is chance") {
  const std::string rest = text().substr(text().find('\n'));
  const std::string small = "{name: small, memory: 2Gi, vcores: 2}";
  const std::string large = "{name: large, memory: 6Gi, vcores: 6}";
  const std::string first = box.write("a.yaml", "cluster: {nodes: [" + small + ", " + large + "]}" + rest);
  const std::string second = box.write("b.yaml", "cluster: {nodes: [" + large + ", " + small + "]}" + rest);
  const Invocation diff = invoke_fairway({"diff", first, second, "--runs", "20", "--fail-on", "* end +0%"});
  CHECK(diff.printed("No change stands clear of the noise."));
  CHECK(diff.code == 0);
}

TEST_CASE_FIXTURE(TwoQueues, "a gate fails past all its limits, in its direction") {
  for (const char* runs : {"1", "3", "8"}) {
    CAPTURE(runs);
    CHECK(shift({"--runs", runs, "--fail-on", "root.ml end +10%"}).code == 1);
    CHECK(shift({"--runs", runs, "--fail-on", "root.etl end +10%"}).code == 0);
  }
  for (const char* rule : {"train end +1m", "app train end +10% +1m", "etl end -1m", "* end +1%", "cluster end +1s"}) {
    CHECK_MESSAGE(shift({"--fail-on", rule}).code == 1, std::string{rule});
  }
  for (const char* rule : {"ml end +500%", "ml end +10% +5h", "ml preemptions +0", "app * end +1d"}) {
    CHECK_MESSAGE(shift({"--fail-on", rule}).code == 0, std::string{rule});
  }
}

TEST_CASE_FIXTURE(TwoQueues, "refusing or removing a queue's apps does not pass a gate") {
  for (const char* change :
       {"yarn.scheduler.capacity.root.ml.state=STOPPED", "yarn.scheduler.capacity.root.queues=etl"}) {
    const Invocation diff = invoke_fairway({"diff", file, "--set", change, "--take-from", "siblings", "--set",
                                            "yarn.scheduler.capacity.root.etl.capacity=" +
                                                std::string{std::string_view{change}.ends_with("etl") ? "100" : "50"},
                                            "--fail-on", "ml wait-p95 +1000%"});
    CHECK(diff.code == 1);
    CHECK(diff.printed("was finished, is rejected"));
  }
}

TEST_CASE_FIXTURE(TwoQueues, "a gate that could never fail is bad input") {
  CHECK(shift({"--fail-on", "root.elt end +1%"}).complained("root.etl"));
  for (const char* rule : {"root.elt end +1%", "ml wait-p99 +1%", "ml end 10%", "end +1%", "ml end +soon", "",
                           "ml cost +1%", "ml end +1% -1%", "ml end +forever"}) {
    CHECK_MESSAGE(shift({"--fail-on", rule}).code == 2, std::string{rule});
  }
}

TEST_CASE_FIXTURE(TwoQueues, "a saved run stands for its scenario on either side") {
  const std::string mixed = box.write(
      "m.yaml", "until: 45m\n" + text("  - {name: lost, queue: nowhere, stages: [{duration: 1s}]}\n"
                                      "  - {name: late, queue: ml, submit: 2h, stages: [{duration: 1s}]}\n"
                                      "  - {name: held, queue: ml, submit: 44m, stages: [{duration: 1h}]}\n"));
  const std::string saved = box.write("m.json", invoke_fairway({"run", mixed, "--json"}).out);
  const std::string sorted = box.write("sorted.json", json::parse(box.read("m.json")).dump(2));
  for (const Words& words : {Words{"diff", saved, mixed}, Words{"diff", mixed, saved}, Words{"diff", sorted, saved}}) {
    CHECK(invoke_fairway(words).printed("No setting differs.\n\nNo change."));
  }
  const auto against = [&](const std::string& before) {
    json diff = json::parse(invoke_fairway({"diff", before, mixed, "--policy", "hdrf", "--json"}).out);
    diff.erase("before");
    return diff;
  };
  CHECK(against(saved) == against(mixed));
}

TEST_CASE_FIXTURE(TwoQueues, "a saved run that cannot serve says why") {
  const std::string whole = invoke_fairway({"run", file, "--json", "--warmup", "1m"}).out;
  const std::string saved = box.write("s.json", whole);
  CHECK(invoke_fairway({"diff", saved, file}).printed("No change."));
  CHECK(invoke_fairway({"diff", saved, file, "--warmup", "2m"}).complained("warm-up of 1m"));
  CHECK(invoke_fairway({"diff", saved, file, "--runs", "20"}).complained("cannot be repeated"));
  CHECK(invoke_fairway({"diff", file, saved, "--policy", "hdrf"}).complained("cannot be changed"));
  CHECK(invoke_fairway({"diff", box.write("cut.json", whole.substr(0, whole.size() / 2)), file}).code == 2);
  CHECK(invoke_fairway({"diff", box.write("v2.json", R"({"format_version": 2, "apps": [{}]})"), file})
            .complained("newer Fairway"));
  const std::string batch = box.write("two.json", invoke_fairway({"run", file, file, "--json"}).out);
  CHECK(invoke_fairway({"diff", batch, file}).complained("several scenarios"));
}

TEST_CASE_FIXTURE(TwoQueues, "Markdown keeps names as text, and lists no property that is not the scheduler's") {
  const std::string odd = box.write("odd.yaml", text("  - {name: '<b>|`@all', queue: ml, stages: [{duration: 1s}]}\n"));
  const Invocation diff = invoke_fairway({"diff", file, odd, "--markdown", "--set", "ssl.keystore.password=x"});
  CHECK(diff.printed("| `<b>\\|'@all` | `root.ml` |"));
  CHECK(diff.printed("| `apps` | `2` | `3` |"));
  CHECK_FALSE(diff.printed("| `ssl"));
}

}  // namespace
}  // namespace fairway::testing
