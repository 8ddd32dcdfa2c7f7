#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

std::string one_app(const std::string& fields) {
  return R"({"apps": {"app": [{"id": "a1", "startedTime": 1700000000000, "finishedTime": 1700001000000, )" + fields +
         "}]}}";
}

TEST_CASE("an app's containers add up to its memory-seconds") {
  const AppSpec app =
      Conversion{{one_app(R"("memorySeconds": 43008000, "vcoreSeconds": 11000, "applicationType": "MAPREDUCE")")}}
          .app();
  CHECK(app.submission.master.value_or(Request{}).size.memory_mib() == 2048);
  CHECK(app.stages.at(0).request.size == Resources::of(4096, 1));
  CHECK(app.stages.at(0).count == 10);
  CHECK(app.stages.at(0).duration == 1'000'000);
}

TEST_CASE("a Tez session works until its last query, and then lingers") {
  const AppSpec app = Conversion{{one_app(R"("memorySeconds": 5324800, "vcoreSeconds": 1800, "applicationType": "TEZ",
      "diagnostics": "Session timed out, lastDAGCompletionTime=1700000400000 ms",
      "resourceSecondsMap": {"entry": {"key": "memory-mb", "value": "1"}, "entry": {"key": "vcores", "value": "1"}})")}}
                          .app();
  CHECK(app.master_linger == 600'000);
  CHECK(app.stages.at(0).elastic.value_or(ElasticSpec{}).work == 800'000);
}

TEST_CASE("guessed containers fit the maximum allocation, whichever file comes first") {
  const Conversion result{
      {one_app(R"("memorySeconds": 34816000, "vcoreSeconds": 2000)"), "yarn.scheduler.maximum-allocation-mb=8192\n"}};
  CHECK(result.app().stages.at(0).request.size.memory_mib() == 8192);
  CHECK(result.app().stages.at(0).count == 4);
}

TEST_CASE("a node is what it has used and has left, if it is running") {
  const Conversion result{{R"({"nodes": {"node": [
      {"id": "h:1", "nodeHostName": "h", "rack": "/r1", "state": "RUNNING", "nodeLabels": ["gpu"],
       "usedMemoryMB": 9216, "availMemoryMB": -1024, "usedVirtualCores": 1, "availableVirtualCores": 3,
       "usedResource": {"resourceInformations": {"resourceInformation": [{"name": "yarn.io/gpu", "value": 1}]}},
       "availableResource": {"resourceInformations": {"resourceInformation": [{"name": "yarn.io/gpu", "value": 7}]}}},
      {"id": "gone:1", "state": "LOST"}]}})"}};
  result.check_wrote("{name: h, memory: 8Gi, vcores: 4, gpus: 8, rack: r1, label: gpu}");
  result.check_said("1 node in state 'LOST'");
}

TEST_CASE("/scheduler gives the queues without their drift, unless a config does") {
  const std::string reply = R"({"scheduler": {"schedulerInfo": {"queueName": "root", "queues": {"queue": [
      {"queueName": "a", "capacity": 60.000004, "maxCapacity": 80.0, "userLimitFactor": 2.0},
      {"queueName": "p", "capacity": 40.0, "queues": {"queue": [{"queueName": "w", "weight": 3.0}]}}]}}}})";
  const Conversion result{{reply}};
  result.check_wrote("a: {capacity: 60, maximum-capacity: 80, user-limit-factor: 2}");
  result.check_wrote("w: {capacity: 3w}");
  const Conversion configured{
      {"yarn.scheduler.capacity.root.queues=a\nyarn.scheduler.capacity.root.a.capacity=100\n", reply}};
  configured.check_wrote("a: {capacity: 100}");
  configured.check_wrote("DefaultResourceCalculator");
}

TEST_CASE("a reply that is cut, garbled or something else is refused with its line") {
  Conversion{{"{\"apps\": {\"app\": [\n{\"id\": \"a\",\n\"startedTi"}}.check_refused({"in0:3", "cut off"});
  Conversion{{"{\"apps\": {\"app\": [\n{\"id\": a}]}}\n"}}.check_refused({"in0:2", "invalid JSON"});
  Conversion{{one_app("\n\"memorySeconds\": \"many\"")}}.check_refused({"in0:2", "'many'"});
  Conversion{{"{\"apps\": " + std::string(100'000, '[')}}.check_refused({"nested past the limit"});
  Conversion{{R"({"apps": null})"}}.check_refused({"no apps"});
  Conversion{{"<html>401</html>"}}.check_refused({"application/json"});
  Conversion{{"hello"}}.check_refused({"--format"});
  Conversion{Words{""}}.check_refused({"empty"});
  Conversion{{"{}"}, {"--format", "rumne"}}.check_refused({"'rumen'?"});
}

}  // namespace
}  // namespace fairway::testing
