// Public files that are not part of the project. The expected totals were summed from them with a separate script.

#include <cstdlib>
#include <filesystem>

#include "tests/import/importing.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

std::string data_folder() {
  const char* shared = std::getenv("FAIRWAY_SHARED");
  return std::string{shared == nullptr ? FAIRWAY_SOURCE_DIR "/../shared" : shared} + "/data/";
}

bool lacks_data() { return !std::filesystem::exists(data_folder() + "workloads"); }

struct Totals {
  std::int64_t apps = 0;
  std::int64_t tasks = 0;
  Millis task_time = 0;
  std::int64_t gpus = 0;

  explicit Totals(const Scenario& scenario) : apps{scenario.workload->size()} {
    for (const AppSpec& app : apps_of(scenario)) {
      for (const StageSpec& stage : app.stages) {
        tasks += stage.count;
        task_time += container_time(stage);
        gpus += stage.request.size.gpus();
      }
    }
  }
};

Conversion import_of(const std::string& name) { return Conversion{{}, {data_folder() + "workloads/" + name}}; }

TEST_CASE("the Alibaba trace keeps every node, GPU and pod" * doctest::skip(lacks_data())) {
  const std::string folder = data_folder() + "alibaba-gpu-2023/";
  const Scenario scenario =
      Conversion{{}, {folder + "openb_node_list_all_node.csv", folder + "openb_pod_list_default.csv"}}.scenario();
  Resources cluster;
  for (const NodeSpec& node : scenario.nodes) cluster += node.size;
  CHECK(scenario.nodes.size() == 1523);
  CHECK(cluster.gpus() == 6'212'000);
  const Totals totals{scenario};
  CHECK(totals.apps == 8152);
  CHECK(totals.task_time == 210'197'755'000);
  CHECK(totals.gpus == 6'086'800);
}

TEST_CASE("the SWF, SLS and Rumen traces keep their tasks and their time" * doctest::skip(lacks_data())) {
  struct Expected {
    std::string file;
    std::int64_t apps, tasks;
    Millis task_time, rounding;
  };
  for (const Expected& expected : {Expected{"swf-lublin-256.swf", 10'000, 221'010, 2'092'781'168'000, 0},
                                   Expected{"swf-metacentrum-2013.swf", 17'898, 149'384, 9'647'254'226'000, 0},
                                   Expected{"sls-jobs-counts.json", 10, 1100, 46'750'000, 0},
                                   Expected{"rumen-2jobs.json", 2, 192, 3'986'286, 96}}) {
    CAPTURE(expected.file);
    const Totals totals{import_of(expected.file).scenario()};
    CHECK(totals.apps == expected.apps);
    CHECK(totals.tasks == expected.tasks);
    CHECK(std::abs(totals.task_time - expected.task_time) <= expected.rounding);
  }
}

TEST_CASE("the real log has 8 tasks among its 72 containers" * doctest::skip(lacks_data())) {
  const Conversion result = import_of("resourcemanager-2.8.5.log");
  result.check_said("72 containers allocated");
  result.check_said("52 containers released without running");
  CHECK(Totals{result.scenario()}.apps == 6);
  CHECK(Totals{result.scenario()}.tasks == 8);
}

TEST_CASE("every real reply, log and SLS file imports, and its apps finish" * doctest::skip(lacks_data())) {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator{data_folder() + "workloads"}) {
    if (entry.path().extension() != ".json" && entry.path().extension() != ".log") continue;
    const std::string name = entry.path().filename();
    CAPTURE(name);
    for (const AppRow& app : run_scenario(import_of(name).scenario()).apps) CHECK(app.outcome == "finished");
    ++files;
  }
  CHECK(files >= 23);
}

}  // namespace
}  // namespace fairway::testing
