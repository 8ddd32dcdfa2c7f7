#include <fmt/format.h>

#include <map>

#include "sim/io/text/dates.h"
#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

constexpr Millis kStart = 1'700'000'000'000;
constexpr Millis kZone = 7'200'000;

/// A ResourceManager's log, two hours east of Greenwich. Times are in seconds.
class Log {
 public:
  Log() {
    say(-5,
        "NodeManager from node h1(cmPort: 1 httpPort: 2) registered with capability: <memory:65536, vCores:16>, "
        "assigned nodeId h1:1");
  }

  Log& say(int at, const std::string& message) {
    lines_.emplace(at, fmt::format("{} INFO some.Class: {}\n", spell_date(kStart + kZone + 1000 * at), message));
    return *this;
  }
  /// The app that the next containers belong to.
  Log& app(int submit, int end, const std::string& type = "YARN") {
    id_ = fmt::format("1_{:04}", ++apps_);
    containers_ = 0;
    say(submit, fmt::format("Accepted application application_{} from user: ann, in queue: etl", id_));
    container(submit, end, 2048);
    return say(end, fmt::format(R"(appId=application_{},name=a\,user=b,user=ann,queue=etl,startTime={},finishTime={},)"
                                "memorySeconds=9000,vcoreSeconds=9,applicationType={}",
                                id_, kStart + 1000 * submit, kStart + 1000 * end, type));
  }
  Log& container(int start, int end, int memory = 1024, const std::string& from = "RUNNING",
                 const std::string& to = "COMPLETED") {
    const std::string name = fmt::format("container_e07_{}_01_{:06}", id_, ++containers_);
    say(start,
        fmt::format("Assigned container {} of capacity <memory:{}, vCores:1> on host h1:1, which has 1 containers, "
                    "<memory:1024, vCores:1> used and <memory:3072, vCores:3> available after allocation",
                    name, memory));
    say(start, fmt::format("{} Container Transitioned from ALLOCATED to {}", name, from));
    return say(end, fmt::format("{} Container Transitioned from {} to {}", name, from, to));
  }
  [[nodiscard]] std::string text(int from = -100, int to = 100'000) const {
    std::string text;
    for (auto line = lines_.lower_bound(from); line != lines_.lower_bound(to); ++line) text += line->second;
    return text;
  }

 private:
  std::multimap<int, std::string> lines_;
  std::string id_;
  int apps_ = 0;
  int containers_ = 0;
};

TEST_CASE("waves of one stage are one stage, and a new size after them is the next") {
  const Conversion result{
      {Log{}.app(0, 91).container(1, 31).container(1, 31).container(32, 62).container(62, 90, 4096).text()}};
  const AppSpec app = result.app();
  CHECK(app.submission.user == "ann");
  CHECK(app.submission.queue == "etl");
  CHECK(app.recorded.end == 91'000);
  REQUIRE(app.stages.size() == 2);
  CHECK(app.stages[0].count == 3);
  CHECK(app.stages[0].duration == 30'000);
  CHECK(app.stages[1].after == std::vector<StageIndex>{0});
  CHECK(app.stages[1].request.size.memory_mib() == 4096);
}

TEST_CASE("containers that never ran, or whose task ran again, are no tasks") {
  const Conversion result{{Log{}
                               .app(0, 61)
                               .container(1, 3, 1024, "ACQUIRED", "RELEASED")
                               .container(1, 20, 1024, "RUNNING", "KILLED")
                               .container(20, 60)
                               .text()}};
  const AppSpec app = result.app();
  REQUIRE(app.stages.size() == 1);
  CHECK(container_time(app.stages[0]) == 40'000);
  result.check_said("1 container released without running");
  result.check_said("1 container preempted or lost");
}

TEST_CASE("a gap is the app's own only if no other app could have caused it") {
  Log log = Log{}.app(0, 200).container(1, 11).container(111, 199, 4096);
  CHECK(Conversion{{log.text()}}.app().stages.at(1).delay == 100'000);
  CHECK(Conversion{{log.app(5, 300).text()}}.app().stages.at(1).delay == 0);
}

TEST_CASE("a Tez app is a session of elastic stages") {
  const AppSpec app =
      Conversion{{Log{}.app(0, 901, "TEZ").container(1, 61).container(1, 61).container(240, 300).text()}}.app();
  REQUIRE(app.stages.size() == 2);
  CHECK(app.stages[0].elastic.value_or(ElasticSpec{}).work == 120'000);
  CHECK(app.stages[1].delay == 179'000);
  CHECK(app.master_linger == 600'000);
}

TEST_CASE("reducers that started early keep only their time after the maps") {
  const AppSpec app = Conversion{{Log{}.app(0, 81, "MAPREDUCE").container(1, 61).container(30, 80, 4096).text()}}.app();
  CHECK(app.stages.at(1).after.size() == 1);
  CHECK(app.stages.at(1).duration == 19'000);
}

TEST_CASE("rotated logs are read oldest first, and one without registrations still has its nodes") {
  const Log log = Log{}.app(0, 61).container(1, 60);
  CHECK(Conversion{{log.text(30), log.text(-100, 30)}}.app().stages.at(0).duration == 59'000);
  CHECK(Conversion{{log.text(0)}}.scenario().nodes.at(0).size == Resources::of(4096, 4));
}

TEST_CASE("a log's local clock and the UTC of /apps make one timeline, without doubles") {
  const std::string reply = fmt::format(R"({{"apps": {{"app": [
      {{"id": "application_1_0001", "startedTime": {0}, "finishedTime": {1}, "memorySeconds": 9999, "vcoreSeconds": 9}},
      {{"id": "application_1_0009", "startedTime": {1}, "finishedTime": {2}, "memorySeconds": 9999}}]}}}})",
                                        kStart, kStart + 61'000, kStart + 99'000);
  const std::vector<AppSpec> apps = apps_of(Conversion{{reply, Log{}.app(0, 61).container(1, 60).text()}}.scenario());
  REQUIRE(apps.size() == 2);
  CHECK(apps[0].stages.at(0).duration == 59'000);
  CHECK(apps[1].submit == 61'000);
}

TEST_CASE("the queues and limits that a manager logs at start-up become the config") {
  Log log;
  for (const std::string message :
       {"root, capacity=1.0, maxCapacity=1.0",
        "Initializing root.etl\ncapacity = 0.6 [= x]\nuserLimitFactor = 2.0 [= x]", "Initialized queue: root.etl",
        "p, capacity=0.4, maxCapacity=0.5", "Initializing root.p.b\ncapacity = 1.0 [= x]",
        "Initialized queue: root.p.b", "Initialized queue: root.p", "Initialized queue: root"}) {
    log.say(-9, message);
  }
  log.say(-9,
          "Initialized CapacityScheduler with calculator=class "
          "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, "
          "minimumAllocation=<memory:512, vCores:1>, maximumAllocation=<memory:8192, vCores:8, yarn.io/gpu: "
          "9223372036854775807>");
  const Conversion result{{log.app(0, 9).say(5, "Removed node h1:1 clusterResource: <memory:0, vCores:0>").text()}};
  for (const std::string part : {"etl: {capacity: 60, user-limit-factor: 2}", "maximum-capacity: 50",
                                 "b: {capacity: 100}", "minimum-allocation-mb: 512", "{at: 5s, remove-node: [h1]}"}) {
    result.check_wrote(part);
  }
}

TEST_CASE("a garbled line is refused, and a cut last line is named") {
  const Log log = Log{}.app(0, 61).container(1, 60);
  Conversion{{Log{log}.say(-1, "Assigned container container_1_0001_01_000009 of capacity <memory:10").text()}}
      .check_refused({"in0:2", "garbled"});
  const std::string whole = log.text();
  Conversion{{whole.substr(0, whole.rfind("Transitioned"))}}.check_said("cut off within line 8");
}

}  // namespace
}  // namespace fairway::testing
