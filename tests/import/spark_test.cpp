#include <fmt/format.h>

#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

/// One stage of `tasks` tasks of a minute, from 5 s after `start`.
std::string spark_log(const std::string& settings, int tasks = 4, Millis start = 0, int attempt = 1,
                      const std::string& more = "") {
  const Millis at = 1'700'000'000'000 + start;
  std::string log = fmt::format(R"({{"Event":"SparkListenerLogStart"}}
{{"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{{"spark.master":"yarn","spark.executor.memory":"8g","spark.executor.cores":"4","spark.executor.instances":"1"{}}}}}
{{"Event":"SparkListenerApplicationStart","App ID":"application_1_1","App Attempt ID":"{}","Timestamp":{},"User":"ann"}}
{})",
                                settings, attempt, at, more);
  for (int task = 0; task < tasks; ++task) {
    log += fmt::format(
        R"({{"Event":"SparkListenerTaskEnd","Stage ID":0,"Task Info":{{"Launch Time":{},"Finish Time":{}}}}})"
        "\n",
        at + 5000, at + 65'000);
  }
  return log + fmt::format(R"({{"Event":"SparkListenerApplicationEnd","Timestamp":{}}})"
                           "\n",
                           at + 66'000);
}

std::int64_t executor_mib(const std::string& settings) {
  return Conversion{{spark_log(settings)}}.app().stages.at(0).request.size.memory_mib();
}

TEST_CASE("executors have the overhead that Spark's allocator gives them") {
  CHECK(executor_mib("") == 9011);
  CHECK(executor_mib(R"(,"spark.yarn.executor.memoryOverhead":"4096")") == 12'288);
  CHECK(executor_mib(R"(,"spark.yarn.executor.memoryOverheadFactor":"0.1875")") == 9728);
  CHECK(executor_mib(R"(,"spark.executor.minMemoryOverhead":"2g")") == 10'240);
  CHECK(executor_mib(R"(,"spark.executor.pyspark.memory":"1g")") == 9011);
  CHECK(executor_mib(R"(,"spark.executor.pyspark.memory":"1g","spark.yarn.isPython":"true")") == 10'035);
}

TEST_CASE("GPUs limit an executor's slots, and labels and profiles shape it") {
  const AppSpec app =
      Conversion{
          {spark_log(
              R"(,"spark.executor.resource.gpu.amount":"1","spark.task.resource.gpu.amount":"0.5","spark.yarn.executor.nodeLabelExpression":"gpu")")}}
          .app();
  CHECK(container_time(app.stages.at(0)) == 120'000);
  CHECK(app.stages.at(0).request.label == "gpu");
  const std::string profile =
      R"({"Event":"SparkListenerResourceProfileAdded","Resource Profile Id":1,"Executor Resource Requests":{"cores":{"Amount":8}}}
{"Event":"SparkListenerStageSubmitted","Stage Info":{"Stage ID":0,"Resource Profile Id":1}}
)";
  CHECK(Conversion{{spark_log("", 4, 0, 1, profile)}}.app().stages.at(0).request.size.vcores() == 8);
}

TEST_CASE("attempts are one app, in whatever order their logs come") {
  const AppSpec app = Conversion{{spark_log("", 4, 70'000, 2), spark_log(""), spark_log("")}}.app();
  REQUIRE(app.stages.size() == 2);
  CHECK(app.stages[1].delay == 10'000);
  CHECK(app.recorded.end == 136'000);
}

TEST_CASE("a deep plan and a cut end cost nothing, and one broken log among others costs itself") {
  const std::string plan = R"({"Event":"SparkListenerSQLExecutionStart","sparkPlanInfo":)" + std::string(500, '[') +
                           std::string(500, ']') + "}\n";
  const std::string log = spark_log("", 4, 0, 1, plan);
  CHECK(Conversion{{log.substr(0, log.size() - 9)}}.app().stages.size() == 1);
  const std::string broken = R"({"Event":"SparkListenerLogStart"} ]] {})";
  Conversion{{broken, log}}.check_said("1 file that cannot be read");
  Conversion{{broken}}.check_refused({"in0:1", "invalid JSON"});
}

}  // namespace
}  // namespace fairway::testing
