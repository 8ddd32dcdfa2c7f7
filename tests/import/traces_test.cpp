#include <fmt/format.h>

#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

TEST_CASE("SLS reducers wait for the maps, and tasks keep their total time") {
  const Conversion result{{R"({"job.id": "j", "job.start.ms": 500, "job.count": 2, "job.tasks": [
      {"container.type": "reduce", "container.duration.ms": 7000, "container.memory-mb": 2048},
      {"container.start.ms": 1000, "container.end.ms": 11000, "count": 3}, {"container.duration.ms": 60000}]})",
                           R"json({"rack": "r1", "nodes": [{"node": "n", "labels": "x(exclusive=false)"}]})json"}};
  const AppSpec app = result.app(1);
  REQUIRE(app.stages.size() == 3);
  CHECK(app.submit == 500);
  CHECK(container_time(app.stages[0]) + container_time(app.stages[1]) == 90'000);
  CHECK(app.stages[2].after == std::vector<StageIndex>{0, 1});
  CHECK(result.scenario().shared_labels == Words{"x"});
}

TEST_CASE("a Rumen task is its successful attempt, in the container that the job configured") {
  const AppSpec app = Conversion{{R"({"jobID": "j", "submitTime": 1000, "launchTime": 3000, "finishTime": 41000,
      "mapTasks": [{"attempts": [{"startTime": 6000, "finishTime": 7000, "result": "FAILED"},
                                 {"startTime": 7000, "finishTime": 27000, "result": "SUCCESS"}]}],
      "reduceTasks": [{"attempts": [{"startTime": 11000, "finishTime": 37000, "result": "SUCCESS"}]}],
      "jobMapMB": 200, "jobProperties": {"mapreduce.map.memory.mb": "3072"}})"}}
                          .app();
  CHECK(app.stages.at(0).duration == 20'000);
  CHECK(app.stages.at(0).request.size.memory_mib() == 3072);
  CHECK(app.stages.at(1).duration == 10'000);
  CHECK(app.recorded.start == 3000);
  CHECK(app.master_linger == 4000);
}

TEST_CASE("an SWF job is a gang on the machine that the header describes") {
  const std::string trace =
      "; MaxNodes: 2\r\n; MaxProcs: 8\r\n1 10 5 100 4 -1 -1 4 -1 2097152 1 7 1 -1 3 -1 -1 -1\r\n"
      "2 10 -1 -1 -1 -1 -1 1 -1 -1 5 7 1 -1 3 -1 -1 -1\r\n";
  const Conversion result{{trace}};
  const AppSpec app = result.app();
  CHECK(app.submission.gang_size == 4);
  CHECK(app.submit / 1000 == 10);
  CHECK(app.recorded.start == app.submit + 5000);
  CHECK(app.submit != Conversion{{trace}, {"--seed", "2"}}.app().submit);
  result.check_wrote("{name: node, count: 2, memory: 8Gi, vcores: 4}");
  result.check_said("1 job without a submit time");
  Conversion{{trace + "3 11 0 10"}, {"--strict"}}.check_refused({"in0:5", "4 columns"});
  Conversion{{"job0\t49\t49\t740\t2339\t627\n"}}.check_refused({"SWIM", "no durations"});
}

TEST_CASE("Alibaba's pods keep their fractions, or are rounded up for YARN") {
  const Words files{"sn,cpu_milli,memory_mib,gpu,model\nn0,64000,262144,2,T4\n",
                    "name,cpu_milli,memory_mib,num_gpu,gpu_milli,gpu_spec,creation_time,deletion_time,scheduled_time\n"
                    "p0,6500,1024,1,460,T4|T4|V100,10,100,40\n"};
  const Conversion result{files};
  CHECK(result.scenario().policy == "hdrf");
  const StageSpec stage = result.app().stages.at(0);
  CHECK(stage.request.size == Resources::of(1024, 6500, 460));
  CHECK(stage.request.gpu_models == Words{"T4", "V100"});
  CHECK(stage.duration == 60'000);
  CHECK(Conversion{files, {"--policy", "capacity"}}.app().stages.at(0).request.size == Resources::of(1024, 7, 1));

  const std::string timeless = "name,cpu_milli,memory_mib,num_gpu,gpu_milli\np0,1000,1024,0,0\n";
  Conversion{{timeless}}.check_refused({"--duration"});
  CHECK(Conversion{{timeless}, {"--duration", "1h"}}.app().stages.at(0).duration == 3'600'000);
}

std::string spark_task(int stage, int start, int end) {
  return fmt::format(
      R"({{"Event":"SparkListenerTaskEnd","Stage ID":{},"Task Info":{{"Launch Time":{},"Finish Time":{}}}}})"
      "\n",
      stage, start * 1000, end * 1000);
}

TEST_CASE("Spark's stages become elastic stages that hand their executors on, across a rolled log") {
  std::string first = R"({"Event":"SparkListenerLogStart"}
{"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{"spark.master":"yarn","spark.yarn.queue":"ml",
 "spark.executor.memory":"10g","spark.executor.cores":"2","spark.dynamicAllocation.enabled":"true",
 "spark.dynamicAllocation.maxExecutors":"3"}}
{"Event":"SparkListenerApplicationStart","App ID":"application_1_0001","User":"ann","Timestamp":0}
)";
  for (int task = 0; task < 12; ++task) first += spark_task(0, 5 + task / 2 * 10, 15 + task / 2 * 10);
  const AppSpec app =
      Conversion{{first, spark_task(1, 95, 99) + R"({"Event":"SparkListenerApplicationEnd","Timestamp":100000})"}}
          .app();
  CHECK(app.submission.queue == "ml");
  CHECK(app.master_startup == 5000);
  REQUIRE(app.stages.size() == 2);
  CHECK(app.stages[0].request.size == Resources::of(11'264, 2));
  CHECK(app.stages[0].count == 3);
  CHECK(container_time(app.stages[0]) == 60'000);
  CHECK(app.stages[0].reuse);
  CHECK(app.stages[1].delay == 30'000);
  CHECK(app.master_linger == 1000);
}

}  // namespace
}  // namespace fairway::testing
