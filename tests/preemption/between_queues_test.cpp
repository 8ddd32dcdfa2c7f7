#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/preemption/contest.h"

namespace fairway::testing {
namespace {

TEST_CASE("a borrower gives back what the lender is guaranteed, one wait after the first round that sees the ask") {
  const Run run = Contest{}.at_full_speed().run();
  CHECK(kills_of(run) == Times(10, 42'000 + 15'000));
  CHECK(run.running_at(kEndOfContest, "late") == 10);
}

TEST_CASE("the newest containers go first") {
  const Run run = Contest{}.at_full_speed().run();
  CHECK(run.tasks("hog").at(9).outcome == "running");
  CHECK(run.tasks("hog").at(10).outcome == "preempted");
}

TEST_CASE("a round takes no more than its total") {
  const Run run = Contest{}.with("total_preemption_per_round", "0.16").with("natural_termination_factor", "1").run();
  CHECK(run.running_at(57'000, "hog") == 17);
}

TEST_CASE("a container larger than the total per round is never taken") {
  CHECK(Contest{}.with("total_preemption_per_round", "0.04").run().count("preempted") == 0);
}

TEST_CASE("a round takes only the natural termination factor of what is owed") {
  const Run run = Contest{}.with("total_preemption_per_round", "1").with("natural_termination_factor", "0.5").run();
  CHECK(run.running_at(57'000, "hog") == 15);
}

TEST_CASE("a queue within the dead zone is left alone") {
  CHECK(Contest{}.at_full_speed().with("max_ignored_over_capacity", "1").run().count("preempted") == 0);
  CHECK(Contest{}.at_full_speed().with("max_ignored_over_capacity", "0.99").run().count("preempted") == 10);
}

TEST_CASE("a queue that opts out is left alone") {
  CHECK(Contest{}.at_full_speed().with_scheduler("root.a.disable_preemption", "true").run().count("preempted") == 0);
}

TEST_CASE("nothing is taken for asks beyond the user limit") {
  Contest contest{.queues = "a: {capacity: 50, user-limit-factor: 2}, b: {capacity: 50, user-limit-factor: 0.5}"};
  CHECK(contest.at_full_speed().run().running_at(57'000, "hog") == 15);
}

TEST_CASE("masters are spared while there are tasks to take") {
  Contest contest{.apps =
                      "{name: old, queue: a, stages: [{count: 15, duration: 1h}]}, "
                      "{name: new, queue: a, submit: 20, stages: [{count: 3, duration: 1h}]}, "
                      "{name: late, queue: b, submit: 40, am: none, stages: [{count: 10, duration: 1h}]}"};
  const Run run = contest.at_full_speed().with_scheduler("maximum-am-resource-percent", "0.5").run();
  CHECK(run.running_at(57'000, "new") == 0);
  CHECK(run.running_at(57'000, "old") == 8);
  CHECK(run.tasks("new", "am").at(0).outcome == "running");
}

TEST_CASE("what lies beyond the guarantees is evened out only on request, and after a wait of its own") {
  Contest contest{.queues =
                      "a: {capacity: 25, user-limit-factor: 4}, b: {capacity: 25, user-limit-factor: 4}, "
                      "idle: {capacity: 50}"};
  CHECK(contest.at_full_speed().run().running_at(kEndOfContest, "late") == 5);

  contest.with("preemption-to-balance-queue-after-satisfied.enabled", "true")
      .with("preemption-to-balance-queue-after-satisfied.max-wait-before-kill", "27000");
  const Run run = contest.run();
  CHECK(run.running_at(57'000, "hog") == 15);
  CHECK(run.running_at(kEndOfContest, "late") == 10);
}

TEST_CASE("each label is reclaimed by its own capacities") {
  Contest contest{.nodes = "[{memory: 20Gi, vcores: 20, label: x}, {name: plain, memory: 20Gi, vcores: 20}]",
                  .queues =
                      "a: {capacity: 50, user-limit-factor: 2, accessible-node-labels.x.capacity: 75}, "
                      "b: {capacity: 50, accessible-node-labels.x.capacity: 25}",
                  .apps =
                      "{name: hog, queue: a, label: x, am: none, stages: [{count: 20, duration: 1h}]}, "
                      "{name: late, queue: b, label: x, submit: 40, am: none, stages: [{count: 10, duration: 1h}]}"};
  const Run run = contest.at_full_speed().with_scheduler("root.accessible-node-labels.x.capacity", "100").run();
  CHECK(run.running_at(57'000, "hog") == 15);
}

}  // namespace
}  // namespace fairway::testing
