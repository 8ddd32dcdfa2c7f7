#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "scheduler/base/diagnostic.h"
#include "tests/preemption/contest.h"

namespace fairway::testing {
namespace {

TEST_CASE("a victim is killed by the first round after its wait") {
  CHECK(kills_of(Contest{}.at_full_speed().with("max_wait_before_kill", "4000").run()).at(0) == 48'000);
  CHECK(kills_of(Contest{}.at_full_speed().with("monitoring_interval", "25000").run()).at(0) == 75'000);
}

TEST_CASE("even with no wait, the round that marks does not kill") {
  Contest contest;
  CHECK(kills_of(contest.at_full_speed().with("max_wait_before_kill", "0").run()).at(0) == 45'000);
}

TEST_CASE("a marked container lives on if the demand goes away") {
  CHECK(Contest{.events = "{at: 50, kill-app: late}"}.at_full_speed().run().count("preempted") == 0);
}

TEST_CASE("a monitor that only observes kills nothing") {
  CHECK(Contest{}.at_full_speed().with("observe_only", "true").run().count("preempted") == 0);
}

TEST_CASE("a refresh changes the settings from the next round on") {
  Contest contest{.events = "{at: 100, set: {yarn.resourcemanager.monitor.capacity.preemption.observe_only: false}}"};
  CHECK(kills_of(contest.at_full_speed().with("observe_only", "true").run()).at(0) == 102'000 + 15'000);
}

TEST_CASE("a setting that cannot be read is refused at the start") {
  CHECK_THROWS_AS(run_yaml(Contest{}.with("monitoring_interval", "0").yaml()), InputError);
  CHECK_THROWS_AS(run_yaml(Contest{}.with("max_wait_before_kill", "15s").yaml()), InputError);
  CHECK_THROWS_AS(run_yaml(Contest{}.with("intra-queue-preemption.preemption-order-policy", "fair").yaml()),
                  InputError);
}

TEST_CASE("after a refresh it stops preemption, with a warning") {
  Contest contest{.events =
                      "{at: 10, set: {yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: x}}"};
  const Run run = contest.at_full_speed().run();
  CHECK(run.count("preempted") == 0);
  CHECK(run.warned("preemption stops"));
}

TEST_CASE("lazy preemption kills a container only when its room is used") {
  const Run run = Contest{}.at_full_speed().with_scheduler("lazy-preemption-enabled", "true").run();
  REQUIRE(run.starts("late").size() == 10);
  CHECK(run.starts("late").front() == 57'000);
  CHECK(kills_of(run).front() == 57'000);
  CHECK(run.running_at(57'000, "hog") == 19);
  CHECK_FALSE(run.warned("would put more"));
}

TEST_CASE("where lazy preemption would overfill a node, a condemned container ends and a warning says so") {
  // To start a container, Hadoop kills none of the same leaf, unless the cluster as a whole would be over its size.
  Contest contest{.nodes = "[{name: large, memory: 20Gi, vcores: 20}, {name: scrap, count: 2, memory: 1Gi, vcores: 1}]",
                  .queues =
                      "a: {capacity: 50, maximum-am-resource-percent: 1}, "
                      "b: {capacity: 50, user-limit-factor: 2, disable_preemption: true}",
                  .apps =
                      "{name: hog, queue: b, am: none, stages: [{count: 6, memory: 2Gi, duration: 1h}]}, "
                      "{name: low, queue: a, submit: 20, am: none, stages: [{count: 4, memory: 2Gi, duration: 1h}]}, "
                      "{name: high, queue: a, submit: 40, priority: 1, am: none, "
                      "stages: [{count: 2, memory: 2Gi, duration: 1h}]}",
                  .properties = "    yarn.cluster.max-application-priority: 1\n"};
  contest.at_full_speed()
      .with("intra-queue-preemption.enabled", "true")
      .with("intra-queue-preemption.preemption-order-policy", "priority_first")
      .with_scheduler("lazy-preemption-enabled", "true");
  const Run run = contest.run();
  CHECK(run.warned("would put more on large than it holds at 57000 ms"));
  CHECK(run.starts("high") == Times{57'000, 58'000});
  CHECK(kills_of(run) == run.starts("high"));
}

}  // namespace
}  // namespace fairway::testing
