#include <fmt/format.h>

#include <map>
#include <random>

#include "sim/io/text/dates.h"
#include "sim/io/text/text.h"
#include "tests/import/importing.h"
#include "tests/support/random_scenario.h"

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

TEST_CASE("an app that rivals held to one task at a time does not become a chain of stages") {
  const auto stages_waiting = [](int rival_ends) {
    Log log;
    log.app(0, 141).container(1, 22).container(40, 68).container(100, 120).container(100, 130).container(100, 140);
    const std::vector<StageSpec> stages = Conversion{{log.app(2, rival_ends).text()}}.app().stages;
    return std::ranges::count_if(stages, [](const StageSpec& stage) { return !stage.after.empty(); });
  };
  CHECK(stages_waiting(200) == 0);
  CHECK(stages_waiting(10) > 0);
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
  CHECK(app.master_linger == 600'500);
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

TEST_CASE("the scenario is the same whatever the order of tied lines and the files that they are in") {
  const auto from_cluster = [](const Conversion& result) {
    return result.yaml().substr(result.yaml().find("\ncluster:"));
  };
  for (std::uint64_t seed = 0; seed < seed_count(15); ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random{seed};
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    Log log;
    for (int app = 0; app < 6; ++app) {
      const int submit = 10 * below(20);
      log.app(submit, submit + 100, below(2) == 0 ? "SPARK" : "YARN");
      for (int task = below(6); task >= 0; --task) {
        const int start = submit + 10 * (1 + below(4));
        log.container(start, start + 10 * (1 + below(5)), 1024 << below(2));
      }
    }
    const std::string expected = from_cluster(Conversion{{log.text()}});

    // A second manager takes over, and its node registers again.
    const int failover = 10 * below(25) + 5;
    log.say(failover, "Transitioning to active state");
    log.say(failover + 1,
            "NodeManager from node h1(cmPort: 1 httpPort: 2) registered with capability: <memory:65536, vCores:16>, "
            "assigned nodeId h1:1");
    Words files(4);
    for (int second = -5; second < 400; ++second) {
      Words lines = split_list(log.text(second, second + 1), "\n");
      std::shuffle(lines.begin(), lines.end(), random);
      for (const std::string& line : lines) {
        const bool is_summary = line.find("appId=") != std::string::npos;
        files[is_summary ? 3 : second >= failover ? 2 : second >= failover / 2 ? 1 : 0] += line + "\n";
      }
    }
    std::erase(files, "");
    std::shuffle(files.begin(), files.end(), random);
    CHECK(from_cluster(Conversion{files}) == expected);
  }
}

TEST_CASE("a retried master keeps its app open, though the first attempt's end is logged late") {
  Log log = Log{}.say(0, "Accepted application application_1_0009 from user: ann, in queue: etl");
  const auto container = [&](const std::string& id, int start, int end) {
    log.say(start, "USER=ann\tOPERATION=AM Allocated Container\tCONTAINERID=container_1_0009_" + id +
                       "\tRESOURCE=<memory:1024, max memory:8192, vCores:1, max vCores:4>");
    log.say(end, "container_1_0009_" + id + " Container Transitioned from RUNNING to COMPLETED");
  };
  container("01_000001", 1, 20);
  log.say(20, "appattempt_1_0009_000002 State change from NEW to SUBMITTED");
  log.say(20, "Application Attempt appattempt_1_0009_000001 is done. finalState=FAILED");
  container("02_000001", 21, 3700);
  container("02_000002", 90, 3690);
  log.say(3700, "Application Attempt appattempt_1_0009_000002 is done. finalState=FINISHED");
  const Conversion result{{log.text()}};
  CHECK(result.app().recorded.end == 3'700'000);
  CHECK(container_time(result.app().stages.at(0)) == 3'600'000);
  CHECK(result.scenario().types.size() == ResourceTypes{}.size());
}

TEST_CASE("a node that reconnects stays, and an app that never started is imported as waiting") {
  Log log = Log{}.app(0, 100).container(1, 99);
  log.say(50,
          "NodeManager from node h1(cmPort: 1 httpPort: 2) registered with capability: <memory:65536, vCores:16>, "
          "assigned nodeId h1:1");
  log.say(50, "Removed node h1:1 clusterResource: <memory:0, vCores:0>")
      .say(50, "Added node h1:1 clusterResource: <memory:1, vCores:1>");
  const Conversion result{{log.say(60, "Accepted application application_1_0002 from user: bo, in queue: etl").text()}};
  CHECK(result.scenario().events.empty());
  CHECK(result.app(1).submission.user == "bo");
  result.check_said("still waiting");
}

TEST_CASE("tasks that ran one by one on an idle cluster do so again, and the replay says how near it comes") {
  const Conversion result{{Log{}.app(0, 184).container(1, 61).container(62, 122).container(123, 183).text()}};
  CHECK(result.app().stages.size() == 3);
  result.check_said("Replayed under the recorded config");
  CHECK_FALSE(result.scenario().replay_check.empty());
}

TEST_CASE("the banner gives the release, and the scheduler's first line the mode") {
  const std::string banner = Log{}
                                 .say(-9, "STARTUP_MSG: \nSTARTUP_MSG:   version = 3.3.6-amzn-1")
                                 .say(-8,
                                      "Initialized CapacityScheduler with calculator=class "
                                      "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator, "
                                      "minimumAllocation=<<memory:1024, vCores:1>>, maximumAllocation=<<memory:8192, "
                                      "vCores:4>>, asynchronousScheduling=true")
                                 .text();
  const Scenario scenario = Conversion{{banner}}.scenario();
  CHECK(scenario.release.name() == "3.3");
  CHECK(scenario.scheduling == Scheduling::kAsync);
}

TEST_CASE("a garbled line is skipped or, with --strict, refused, and a cut last line is named") {
  const Log log = Log{}.app(0, 61).container(1, 60);
  const std::string garbled =
      Log{log}.say(-1, "Assigned container container_1_0001_01_000009 of capacity <memory:10").text();
  Conversion{{garbled}}.check_said("in0:2: this line is garbled");
  CHECK(Conversion{{garbled}}.app().stages.size() == 1);
  Conversion{{garbled}, {"--strict"}}.check_refused({"in0:2", "garbled"});
  const std::string whole = log.text();
  Conversion{{whole.substr(0, whole.rfind("Transitioned"))}}.check_said("cut off within line 8");
}

}  // namespace
}  // namespace fairway::testing
