#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/preemption/contest.h"

namespace fairway::testing {
namespace {

/// `hog` leaves 1 GiB free on each of four nodes of 10 GiB, and `late` wants one task of 4 GiB.
Contest fragmented(const std::string& queues) {
  return {.nodes = "[{count: 4, memory: 10Gi, vcores: 20}]",
          .queues = queues,
          .apps =
              "{name: hog, queue: a, am: none, stages: [{count: 36, duration: 1h}]}, "
              "{name: late, queue: b, submit: 40, am: none, stages: [{memory: 4Gi, duration: 1h}]}"};
}

TEST_CASE("a reserved node is cleared of just enough for the reservation") {
  Contest contest = fragmented("a: {capacity: 50, user-limit-factor: 2}, b: {capacity: 50}");
  CHECK(contest.at_full_speed().run().starts("late").empty());

  const Run run = contest.with("select_based_on_reserved_containers", "true").run();
  CHECK(run.starts("late").size() == 1);
  CHECK(kills_of(run) == Times(3, 57'000));
}

const std::string kByPriority = "ordering-policy.priority-utilization.underutilized-preemption.";

Contest ranked(int priority_of_late) {
  Contest contest =
      fragmented("a: {capacity: 90}, b: {capacity: 10, priority: " + std::to_string(priority_of_late) + "}");
  return contest.at_full_speed()
      .with_scheduler("root.ordering-policy", "priority-utilization")
      .with_scheduler(kByPriority + "enabled", "true");
}

TEST_CASE("a queue of higher priority fills an old reservation even from a queue within its guarantee") {
  CHECK(kills_of(ranked(1).run()) == Times(3, 102'000 + 15'000));
  CHECK(kills_of(ranked(1).with_scheduler(kByPriority + "reserved-container-delay-ms", "5000").run()) ==
        Times(3, 45'000 + 15'000));
  CHECK(kills_of(ranked(0).run()).empty());
}

TEST_CASE("a reservation on a node that cannot be cleared moves only if that is allowed") {
  Contest contest = ranked(1);
  contest.nodes = "[{count: 2, memory: 10Gi, vcores: 20}]";
  contest.queues =
      "a: {capacity: 45}, b: {capacity: 20, priority: 1}, c: {capacity: 35, priority: 1, "
      "user-limit-factor: 2, disable_preemption: true}";
  contest.apps =
      "{name: peer, queue: c, am: none, stages: [{memory: 8Gi, duration: 1h}]}, "
      "{name: hog, queue: a, am: none, stages: [{memory: 8Gi, duration: 1h}]}, "
      "{name: late, queue: b, submit: 40, am: none, stages: [{memory: 4Gi, duration: 1h}]}";
  CHECK(contest.run().starts("late").empty());
  CHECK(contest.with_scheduler(kByPriority + "allow-move-reservation", "true").run().nodes("late") == Names{"node-1"});
}

}  // namespace
}  // namespace fairway::testing
