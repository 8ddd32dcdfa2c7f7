#include <doctest/doctest.h>

#include "tests/hdrf/fixture.h"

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
    CHECK(run.running_at(75'000, "late") == 5);
    CHECK(run.count("preempted") == 5);
  }
}

TEST_CASE("nothing is preempted for a task that is larger than its fair share") {
  CHECK(contest(kEqualQueues, "queue: b", "memory: 6Gi, duration: 1m").count("preempted") == 0);
  CHECK(contest(kEqualQueues, "queue: b", "memory: 4Gi, duration: 1m").count("preempted") == 4);
}

TEST_CASE("a queue may opt out") {
  CHECK(contest("queues: {a: {weight: 1, disable_preemption: true}, b: {weight: 1}}", "queue: b").count("preempted") ==
        0);
}

TEST_CASE("siblings share their parent's maximum though the cluster has room") {
  const Run run = contest("queues: {p: {weight: 1, maximum-capacity: 60, queues: {a: {}, b: {}}}}", "queue: b");
  CHECK(run.running_at(75'000, "late") == 3);
  CHECK(run.running_at(75'000, "early") == 3);
}

TEST_CASE("a gang preempts for all its members or for none") {
  CHECK(contest(kEqualQueues, "queue: b, gang: true", "count: 4, duration: 1m").starts("late") == Times(4, 75'000));
  CHECK(contest(kEqualQueues, "queue: b, gang: true", "count: 6, duration: 1m").count("preempted") == 0);
}

}  // namespace
}  // namespace fairway::testing
