#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/preemption/contest.h"

namespace fairway::testing {
namespace {

Contest one_queue(const std::string& late_app) {
  Contest contest{.queues = "a: {capacity: 100, user-limit-factor: 2, minimum-user-limit-percent: 50}",
                  .apps =
                      "{name: hog, queue: a, user: ann, am: none, stages: [{count: 20, duration: 1h}]}, "
                      "{name: late, queue: a, submit: 40, am: none, stages: [{count: 10, duration: 1h}], " +
                      late_app + "}"};
  contest.properties = "    yarn.cluster.max-application-priority: 5\n";
  return contest.at_full_speed().with("intra-queue-preemption.enabled", "true");
}

TEST_CASE("a user is brought down to one container above the user limit") {
  const Run run = one_queue("user: bob").run();
  CHECK(run.running_at(kEndOfContest, "hog") == 12);  // The limit is half of 20 GiB and one container, rounded up.
  CHECK(run.running_at(kEndOfContest, "late") == 8);
}

TEST_CASE("a round takes no more than the allowed part of the queue") {
  CHECK(one_queue("user: bob").run().running_at(57'000, "hog") == 16);
  CHECK(one_queue("user: bob")
            .with("intra-queue-preemption.max-allowable-limit", "0.25")
            .run()
            .running_at(57'000, "hog") == 15);
}

TEST_CASE("a queue below the threshold, or one that opts out, is left alone") {
  CHECK(one_queue("user: bob").with("intra-queue-preemption.minimum-threshold", "1.1").run().count("preempted") == 0);
  Contest opted_out = one_queue("user: bob").with_scheduler("root.a.intra-queue-preemption.disable_preemption", "true");
  CHECK(opted_out.run().count("preempted") == 0);
}

TEST_CASE("one user's apps preempt each other only by priority, and only if priority goes first") {
  const auto late_tasks = [](const std::string& app, const std::string& order) {
    return one_queue(app).with("intra-queue-preemption.preemption-order-policy", order).run().starts("late").size();
  };
  CHECK(late_tasks("user: ann, priority: 3", "priority_first") > 0);
  CHECK(late_tasks("user: ann, priority: 3", "userlimit_first") == 0);
  CHECK(late_tasks("user: ann", "priority_first") == 0);
}

}  // namespace
}  // namespace fairway::testing
