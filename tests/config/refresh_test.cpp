#include <doctest/doctest.h>

#include "tests/config/test_tree.h"

namespace fairway::testing {
namespace {

const std::string kTwoQueues = "root.queues=a,b\nroot.a.capacity=50\nroot.b.capacity=50\n";

TEST_CASE("a refused refresh keeps the old config") {
  TestTree test{kTwoQueues};
  CHECK(mentions(test.refresh("root.a.capacity=75"), "sum to 125"));
  CHECK(mentions(test.refresh("root.a.maximum-allocation-mb=2048"), "cannot lower the maximum allocation"));
  CHECK(test.share("a").guaranteed.memory_mib() == 51'200);
  CHECK(test.queue("a").maximum_allocation.memory_mib() == 8192);
}

TEST_CASE("a new queue comes after the old ones, wherever it is listed") {
  TestTree test{kTwoQueues};
  REQUIRE(test.refresh("root.queues=c,b,a\nroot.a.capacity=25\nroot.c.capacity=25").empty());
  CHECK(test.queue("root").children == std::vector{test.id("a"), test.id("b"), test.id("c")});
  CHECK(test.share("c").guaranteed.memory_mib() == 25'600);
}

TEST_CASE("a queue is removed only once it is stopped") {
  TestTree test{kTwoQueues};
  const QueueId removed = test.id("b");
  CHECK(mentions(test.refresh("root.queues=a\nroot.a.capacity=100"), "cannot be removed"));
  REQUIRE(test.refresh("root.queues=a\nroot.a.capacity=100\nroot.b.state=STOPPED").empty());
  CHECK_FALSE(test.tree.queues()[removed].live);
  CHECK_FALSE(test.tree.find("b").has_value());
}

TEST_CASE("a queue whose removal breaks a mapping comes back as a new, running queue") {
  TestTree test{kTwoQueues + "queue-mappings=u:ann:root.b"};
  const QueueId removed = test.id("b");
  CHECK(mentions(test.refresh("root.queues=a\nroot.a.capacity=100\nroot.b.state=STOPPED"), "no queue root.b"));
  CHECK(test.id("b") != removed);
  CHECK(test.queue("b").state == QueueState::kRunning);
}

TEST_CASE("a stopped queue drains before it can become a parent") {
  TestTree test{kTwoQueues};
  test.busy_since[test.id("b")] = 0;
  REQUIRE(test.refresh("root.b.state=STOPPED").empty());
  CHECK(test.queue("b").state == QueueState::kDraining);

  const std::string conversion = "root.b.state=RUNNING\nroot.b.queues=x\nroot.b.x.capacity=100";
  CHECK(mentions(test.refresh(conversion), "cannot become a parent"));
  test.busy_since.clear();
  REQUIRE(test.refresh(conversion).empty());
  CHECK(test.destination("ann", "x") == "root.b.x");
}

TEST_CASE("a dynamic queue outlives a refresh and takes the new template") {
  TestTree test{"root.auto-queue-creation-v2.enabled=true\nroot.queues=a\nroot.a.capacity=1w"};
  REQUIRE(test.destination("ann", "root.ann") == "root.ann");
  REQUIRE(test.refresh("root.auto-queue-creation-v2.template.capacity=3w").empty());
  CHECK(test.share("ann").guaranteed.memory_mib() == 76'800);
}

}  // namespace
}  // namespace fairway::testing
