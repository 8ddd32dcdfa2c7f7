#include <doctest/doctest.h>

#include <random>

#include "tests/hdrf/fixture.h"
#include "tests/support/random_scenario.h"

namespace fairway::testing {
namespace {

Run contest(const std::string& queues, const std::string& latecomer, const std::string& stage = kManyLong) {
  return run_hdrf(kTenSlots, queues + ", " + kPreempting,
                  job("early", "queue: a", kManyLong) + job("late", "submit: 1m, " + latecomer, stage));
}

TEST_CASE("preemption is off unless the monitor is on") {
  const Run run = run_hdrf(kTenSlots, kEqualQueues,
                           job("early", "queue: a", kManyLong) + job("late", "queue: b, submit: 1m", kManyLong));
  CHECK(run.count("preempted") == 0);
}

TEST_CASE("after the wait, a queue or an app takes back its fair share and no more") {
  for (const char* queue : {"queue: b", "queue: a"}) {
    const Run run = contest(kEqualQueues, queue);
    CHECK(run.running_at(74'999, "late") == 0);
    CHECK(run.running_at(75'000, "late") == 1);  // The pace.
    CHECK(run.running_at(120'000, "late") == 5);
    CHECK(run.count("preempted") == 5);
  }
}

TEST_CASE("nothing is preempted for a task that is larger than its fair share") {
  CHECK(contest(kEqualQueues, "queue: b", "memory: 6Gi, duration: 1m").count("preempted") == 0);
  CHECK(contest(kEqualQueues, "queue: b", "memory: 4Gi, duration: 1m").count("preempted") == 4);
}

TEST_CASE("a small claim takes one larger container, unless that costs its holder its guarantee") {
  const auto preempted = [](const std::string& memory) {
    return run_hdrf(kTenSlots, std::string{kEqualQueues} + ", " + kPreempting,
                    job("early", "queue: a", "count: 9, duration: 1h, memory: " + memory) +
                        job("late", "queue: b, submit: 1m", "duration: 1m"))
        .count("preempted");
  };
  CHECK(preempted("2Gi") == 1);
  CHECK(preempted("10Gi") == 0);
}

TEST_CASE("a gang that is stopped while it asks for a further task starts again with all its members") {
  const Run run = run_hdrf("{count: 5}", std::string{"queues: {a: {weight: 1}, b: {weight: 4}}, "} + kPreempting,
                           job("gang", "queue: a, min-available: 5", "count: 6, duration: 5m") +
                               job("owed", "queue: b, submit: 1", "duration: 10s"));
  CHECK(run.count("preempted") == 5);
  CHECK(run.running_at(27'999, "gang") == 0);
  CHECK(run.running_at(28'000, "gang") == 5);
}

TEST_CASE("a run may end while a claim on a training job is still to come") {
  const Run run = run_hdrf("{count: 4}", std::string{kEqualQueues} + ", " + kPreempting,
                           job("training", "queue: a, gang: true, checkpoint: 1m", "count: 4, duration: 1h") +
                               job("owed", "queue: b, submit: 1m", "duration: 10s"),
                           "until: 65s");
  CHECK(run.result.ending == Ending::kReachedUntil);
  CHECK(run.result.stuck_since == kForever);
}

TEST_CASE("a queue may opt out") {
  CHECK(contest("queues: {a: {weight: 1, disable_preemption: true}, b: {weight: 1}}", "queue: b").count("preempted") ==
        0);
}

TEST_CASE("siblings share their parent's maximum though the cluster has room") {
  const Run run = contest("queues: {p: {weight: 1, maximum-capacity: 60, queues: {a: {}, b: {}}}}", "queue: b");
  CHECK(run.running_at(120'000, "late") == 3);
  CHECK(run.running_at(120'000, "early") == 3);
}

TEST_CASE("a gang preempts for all its members or for none") {
  CHECK(contest(kEqualQueues, "queue: b, gang: true", "count: 4, duration: 1m").starts("late") == Times(4, 75'000));
  const Run beyond_guarantee = contest(kEqualQueues, "queue: b, gang: true", "count: 6, duration: 10s");
  CHECK(beyond_guarantee.count("preempted") == 0);
  CHECK(beyond_guarantee.starts("late") == Times(6, 3'600'000));
}

TEST_CASE("preemption comes to rest while demands stay the same") {
  for (std::uint64_t seed = 0; seed < seed_count(12); ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random{seed};
    const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
    std::string apps;
    for (int app = 0; app < 10; ++app) {
      std::string stage = "duration: forever, count: " + pick({"3", "10", "100"});
      stage += ", memory: " + pick({"2Gi", "4Gi", "8Gi"});
      stage += ", vcores: " + pick({"1", "2", "4"});
      stage += ", gpus: " + pick({"0", "0", "0", "1"});
      apps += job("x" + std::to_string(app),
                  "submit: " + std::to_string(app * 20) + ", queue: " + pick({"a", "b", "c"}), stage);
    }
    const Run run = run_hdrf("{name: n, count: 3, memory: 64Gi, vcores: 24, gpus: 2}",
                             std::string{"queues: {a: {weight: 2}, p: {queues: {b: {}, c: {}}}}, "} + kPreempting, apps,
                             "until: 10m");
    CHECK(run.containers.back().start < 300'000);
  }
}

}  // namespace
}  // namespace fairway::testing
