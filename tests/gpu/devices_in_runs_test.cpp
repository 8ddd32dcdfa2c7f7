#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>
#include <sstream>

#include "sim/report/run/devices_table.h"
#include "tests/support/device_checker.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

struct DeviceRun {
  explicit DeviceRun(const std::string& yaml) {
    std::ostringstream csv;
    DevicesTable table{csv};
    DeviceChecker checker;
    run = run_yaml(yaml, {.observers = {&table, &checker}});
    rows = csv.str().substr(csv.str().find('\n') + 1);
    for (const std::string& violation : checker.violations()) FAIL_CHECK(violation);
  }

  Run run;
  std::string rows;
};

/// Under hdrf, where no time goes to heartbeats.
DeviceRun one_node(const std::string& node, const std::string& stages, const std::string& events = "[]",
                   const std::string& release = "0") {
  return DeviceRun{fmt::format(R"(
cluster: {{gpu-release: {}, nodes: [{{name: n, memory: 64Gi, vcores: 16, {}}}]}}
scheduler: {{policy: hdrf}}
apps: [{{name: a, am: none, stages: {}}}]
events: {})",
                               release, node, stages, events)};
}

constexpr const char* kTwoInTurn = "[{name: s, count: 2, gpus: 1, duration: 10s}]";

TEST_CASE("by default a device passes on in the same millisecond") {
  CHECK(one_node("gpus: 1", kTwoInTurn).rows == "a,s,n,0,0,10000\na,s,n,0,10000,20000\n");
}

TEST_CASE("a release at 2.3 s is seen at 3 s") {
  const DeviceRun result = one_node("gpus: 1", kTwoInTurn, "[]", "2.3s");
  CHECK(result.rows == "a,s,n,0,0,10000\na,s,n,0,13000,23000\n");
  CHECK(result.run.starts() == Times{0, 10'000});
}

TEST_CASE("a waiter times out after 120 s, and its task starts over") {
  CHECK(one_node("gpus: 1", kTwoInTurn, "[]", "120s").run.count("lost") == 0);
  const DeviceRun result = one_node("gpus: 1", kTwoInTurn, "[]", "121s");
  CHECK(result.run.count("lost") == 1);
  CHECK(result.run.starts() == Times{0, 10'000, 130'000});
  CHECK(result.run.app("a").end == 141'000);
  CHECK(result.run.warned("still being released after 120 s"));
}

TEST_CASE("a failed store write loses the container and frees its device") {
  const DeviceRun result = one_node("gpus: 1", kTwoInTurn, "[{at: 5s, fail-store-writes: {node: n, count: 2}}]");
  CHECK(result.run.count("lost") == 2);
  CHECK(result.rows == "a,s,n,0,0,10000\na,s,n,0,12000,22000\n");
}

TEST_CASE("a restart keeps the devices of running containers, and ends the clean-ups") {
  const DeviceRun result = one_node(
      "gpus: 2", "[{name: long, gpus: 1, duration: 1m}, {name: s, count: 2, gpus: 1, duration: 10s, priority: 2}]",
      "[{at: 14.5s, restart-node: n}]", "1m");
  CHECK(result.rows == "a,long,n,0,0,60000\na,s,n,1,0,10000\na,s,n,1,15000,25000\n");
}

TEST_CASE("a failed GPU loses only its own container, and is never used again") {
  const DeviceRun result = one_node("gpus: 2", kTwoInTurn, "[{at: 4s, fail-gpu: {node: n, device: 0}}]");
  CHECK(result.rows == "a,s,n,0,0,4000\na,s,n,1,0,10000\na,s,n,1,10000,20000\n");
  CHECK(result.run.count("lost") == 1);
  CHECK(one_node("gpus: 2", kTwoInTurn, "[{at: 4s, fail-gpu: {node: n, device: 2}}]").run.warned("no working GPU 2"));
}

TEST_CASE("a reserved node that a failed GPU leaves too small earns its ask no further reservation") {
  const std::string yaml = R"(
cluster: {nodes: [{name: odd, gpus: 8}, {name: n, count: 4, memory: 12Gi, vcores: 12, gpus: 4}]}
scheduler: {queues: {a: {capacity: 89}, b: {capacity: 11}}}
apps:
  - {name: small, queue: a, stages: [{count: {max: 9}, work: 300}]}
  - {name: wide, queue: a, running: true, stages: [{count: 5, duration: 19, gpus: 4}]}
events: [{at: 0, fail-gpu: [{node: n-1, device: 0}, {node: n-3, device: 0}]}]
)";
  const Run fast = run_yaml(yaml);
  CHECK(std::ranges::count(fast.nodes("small"), "n-2") == 2);
  CHECK(fast.containers_csv() == run_yaml(yaml, {.every_heartbeat = true}).containers_csv());
}

TEST_CASE("a stage chooses its GPUs by link cost") {
  const auto second = [](const std::string& choice) {
    const std::string stages =
        "[{name: s, gpus: 1, duration: 1s}, {name: t, gpus: 2, duration: 1s, priority: 2, gpu-choice: " + choice + "}]";
    return one_node("gpus: 4, gpu-links: two-sockets", stages).rows;
  };
  CHECK(second("pack") == "a,s,n,0,0,1000\na,t,n,2,0,1000\na,t,n,3,0,1000\n");
  CHECK(second("SPREAD") == "a,s,n,0,0,1000\na,t,n,1,0,1000\na,t,n,2,0,1000\n");
}

TEST_CASE("fractions share a device") {
  CHECK(one_node("gpus: 2", "[{name: s, count: 3, gpus: 0.5, duration: 1s}]").rows ==
        "a,s,n,0,0,1000\na,s,n,0,0,1000\na,s,n,1,0,1000\n");
}

TEST_CASE("run --devices reads links from beside the scenario, and leaves a running container's end empty") {
  Sandbox box;
  box.write("topo.txt", "\tGPU0\tGPU1\tGPU2\nGPU0\t X \tSYS\tNV2\nGPU1\tSYS\t X \tSYS\nGPU2\tNV2\tSYS\t X \n");
  const auto run = [&](const std::string& node) {
    const std::string text = "until: 1m\ncluster: {nodes: [{name: n, memory: 8Gi, vcores: 4, " + node +
                             "}]}\n"
                             "apps: [{name: a, am: none, stages: [{gpus: 2, duration: 1h}]}]\n";
    return invoke_fairway({"run", box.write("s.yaml", text), "--devices", box.path("d.csv")});
  };
  CHECK(run("gpus: 3, gpu-links: topo.txt").code == 0);
  CHECK(box.read("d.csv") == "app,stage,node,device,start_ms,end_ms\na,tasks,n,0,0,\na,tasks,n,2,0,\n");
  CHECK(run("gpus: 4, gpu-links: topo.txt").complained("s.yaml:2: the link matrix has 3 GPUs, but the node has 4"));
  CHECK(run("gpus: 4, gpu-links: dgx").complained("neither a preset nor a file"));
}

std::string random_gpu_scenario(unsigned seed, bool is_capacity) {
  std::mt19937 random{seed};
  const auto below = [&](unsigned limit) { return random() % limit; };
  const std::array releases{"0", "1500ms", "20s", "130s"};
  const std::array sizes{"1", "2", "3", "0.5", "0.3"};
  std::string yaml =
      fmt::format("cluster: {{gpu-release: {}, nodes: [{{name: n, count: 2, memory: 32Gi, vcores: 16, gpus: 6{}}}]}}\n",
                  releases[seed % 4], seed % 3 == 0 ? ", gpu-links: nvlink-pairs" : "");
  yaml += fmt::format("scheduler: {{policy: {}}}\napps:\n", is_capacity ? "capacity" : "hdrf");
  for (int app = 0; app < 5; ++app) {
    const std::array draws{below(30), 1 + below(6), below(is_capacity ? 3 : 5), 1 + below(20)};
    yaml += fmt::format("- {{name: a{}, submit: {}, stages: [{{count: {}, gpus: {}, duration: {}}}]}}\n", app, draws[0],
                        draws[1], sizes[draws[2]], draws[3]);
  }
  yaml +=
      "events:\n- {at: 35, remove-node: n-1}\n- {at: 50, add-node: {name: n-1, memory: 32Gi, vcores: 16, gpus: 4}}\n";
  for (int round = 0; round < 3; ++round) {
    const std::array draws{below(60), below(2), below(6), below(60), below(60)};
    yaml += fmt::format(
        "- {{at: {1}, fail-gpu: {{node: n-{0}, device: {2}}}}}\n- {{at: {3}, restart-node: n-{0}}}\n"
        "- {{at: {4}, fail-store-writes: {{node: n-{0}}}}}\n",
        draws[1], draws[0], draws[2], draws[3], draws[4]);
  }
  return yaml;
}

TEST_CASE("under random faults no device is misused, and every app finishes") {
  for (unsigned seed = 0; seed < 80; ++seed) {
    const std::string yaml = random_gpu_scenario(seed / 2, seed % 2 == 0);
    CAPTURE(yaml);
    const DeviceRun result{yaml};
    CHECK_FALSE(result.run.warned("could not recover"));
    for (const AppRow& app : result.run.apps) CHECK(app.outcome == "finished");
    CHECK(result.run.containers_csv() == run_yaml(yaml, {.every_heartbeat = true}).containers_csv());
  }
}

/// Passes each grant on twice.
struct Stutter final : Observer {
  DeviceChecker checker;
  void device_changed(const RunView& run, const DeviceChange& change) override {
    checker.device_changed(run, change);
    if (change.kind == DeviceChange::Kind::kGranted) checker.device_changed(run, change);
  }
};

TEST_CASE("the checker notices a device that is granted twice") {
  Stutter stutter;
  run_yaml(random_gpu_scenario(0, true), {.observers = {&stutter}});
  REQUIRE_FALSE(stutter.checker.violations().empty());
  CHECK(stutter.checker.violations().front().ends_with("a device is not overbooked"));
}

}  // namespace
}  // namespace fairway::testing
