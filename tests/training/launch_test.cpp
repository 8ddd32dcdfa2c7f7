#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

using Json = nlohmann::json;

struct Launcher {
  Sandbox box;
  std::string scenario = box.write("s.yaml", R"(
cluster: {nodes: [{name: n, memory: 64Gi, vcores: 16, gpus: 8}]}
apps:
  - name: torch
    framework: pytorch
    am: none
    stages:
      - {name: Master, gpus: 2, duration: 1m}
      - {name: trainer, role: worker, count: 2, gpus: 1, duration: 1m, priority: 2, ports: [123]}
  - name: flow
    framework: tensorflow
    am: none
    submit: 5m
    stages:
      - {name: ps, vcores: 2, duration: 1m}
      - {name: worker, count: 2, gpus: 1, duration: 1m}
  - {name: huge, submit: 10m, stages: [{gpus: 9, duration: 1m}]}
)");

  [[nodiscard]] Invocation launch(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"launch", scenario});
    return invoke_fairway(arguments);
  }
};

TEST_CASE_FIXTURE(Launcher, "a dry run prints each task's place and environment") {
  const Invocation run = launch({"torch", "--dry-run"});
  CHECK(run.code == 0);
  CHECK(
      run.printed("GPUs 3; denied GPUs 0,1,2,4,5,6,7; ports 123,23456\n"
                  "  MASTER_ADDR=torch-Master-0.torch\n  MASTER_PORT=23456\n  WORLD_SIZE=3\n  RANK=2\n"
                  "  CUDA_VISIBLE_DEVICES=3\n  FAIRWAY_TASK=trainer-1\n"));
}

TEST_CASE_FIXTURE(Launcher, "a saved listing joins a role in a dry run, and only there") {
  const std::string listing = "worker=" + box.write("vms.txt", "NAME ZONE STATUS\nvm-a z RUNNING\n");
  const Json plan = Json::parse(launch({"flow", "--dry-run", "--json", "--instances", listing}).out);
  CHECK(plan["cluster"]["worker"].dump() == R"(["flow-worker-0.flow:2222","flow-worker-1.flow:2222","vm-a:2222"])");
  CHECK(Json::parse(plan["tasks"][0]["environment"]["TF_CONFIG"].get<std::string>())["cluster"] == plan["cluster"]);
  CHECK(launch({"flow", "--instances", listing}).code == 2);
}

TEST_CASE_FIXTURE(Launcher, "with no command, servers on ports of their own report their devices") {
  const Json result = Json::parse(launch({"flow", "--json"}).out);
  std::string devices;
  std::set<std::string> addresses;
  for (const Json& task : result["tasks"]) {
    devices += task["devices"].dump();
    addresses.insert(task["address"].get<std::string>());
    CHECK(task["address"].get<std::string>().starts_with("127.0.0.1:"));
  }
  CHECK(devices == R"(["CPU:0","CPU:1"]["CPU:0","GPU:0"]["CPU:0","GPU:1"])");
  CHECK(addresses.size() == 3);
}

TEST_CASE_FIXTURE(Launcher, "each task runs the command with its own environment, and with the arguments as given") {
  const Invocation run = launch({"torch", "--", "sh", "-c", R"(echo "$RANK $MASTER_ADDR $CUDA_VISIBLE_DEVICES $# $*")",
                                 "sh", "--json", "[1,2]", "", "--"});
  CHECK(run.code == 0);
  CHECK(run.printed("[Master-0] 0 127.0.0.1 0,1 4 --json [1,2]  --\n"));
  CHECK(run.printed("[trainer-1] 2 127.0.0.1 3 4 "));
}

TEST_CASE_FIXTURE(Launcher, "a parameter server is stopped once the workers are done") {
  const Invocation run = launch({"flow", "--json", "--", "sh", "-c", R"(test "$FAIRWAY_TASK" != ps-0 || sleep 600)"});
  CHECK(run.code == 0);
  const Json result = Json::parse(run.out);
  CHECK(result["tasks"][0]["exit_code"].is_null());
  CHECK(result["tasks"][1]["exit_code"] == 0);
}

TEST_CASE_FIXTURE(Launcher, "a job that fails gives 1, and bad usage 2") {
  CHECK(launch({"torch", "--", "false"}).code == 1);
  CHECK(launch({"torch", "--timeout", "50ms", "--", "sleep", "600"}).complained("timed out"));
  CHECK(launch({"huge"}).code == 1);
  CHECK(launch({"huge"}).complained("had at most 0 of its 1 tasks placed, and ended as failed"));
  CHECK(launch({"troch"}).complained("torch"));
  CHECK(launch({"torch", "--", "echo hello"}).code == 2);
  CHECK(launch({"torch", "--timeout", "soon"}).code == 2);
}

}  // namespace
}  // namespace fairway::testing
