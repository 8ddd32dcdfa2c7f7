#include <doctest/doctest.h>

#include "scheduler/config/auto_queues/managed_queues.h"
#include "tests/config/test_tree.h"

namespace fairway::testing {
namespace {

const std::string kDynamic = R"(
  root.queues=teams
  root.teams.capacity=1w
  root.teams.auto-queue-creation-v2.enabled=true
)";

const std::string kManaged = R"(
  root.queues=users
  root.users.capacity=100
  root.users.auto-create-child-queue.enabled=true
  root.users.leaf-queue-template.capacity=50
  queue-mappings=u:%user:users.%user
)";

TEST_CASE("a dynamic queue takes the most specific template") {
  TestTree test{kDynamic + R"(
    root.teams.auto-queue-creation-v2.template.capacity=1w
    root.teams.auto-queue-creation-v2.parent-template.capacity=3w
    root.teams.*.auto-queue-creation-v2.leaf-template.maximum-applications=7)"};
  CHECK(test.destination("ann", "root.teams.ann") == "root.teams.ann");
  CHECK(test.destination("bob", "root.teams.ml.bob") == "root.teams.ml.bob");
  CHECK(test.share("ann").guaranteed.memory_mib() == 25'600);
  CHECK(test.queue("ann").user_limit_factor == -1);
  CHECK(test.queue("bob").max_apps == 7);
}

TEST_CASE("dynamic queues stop at the configured depth and number") {
  TestTree test{kDynamic + "root.teams.auto-queue-creation-v2.max-queues=1"};
  CHECK(test.destination("ann", "root.teams.a.b.c") == "mapping");
  CHECK(test.destination("ann", "root.teams.a") == "root.teams.a");
  CHECK(test.destination("ann", "root.teams.b") == "mapping");
}

TEST_CASE("an app cannot reach a dynamic queue through its parent's short name") {
  CHECK(TestTree{kDynamic}.destination("ann", "teams.ann") == "mapping");
}

TEST_CASE("a managed leaf takes only mapped apps") {
  TestTree test{kManaged};
  CHECK(test.destination("ann") == "root.users.ann");
  CHECK(test.destination("ann", "root.users.ann") == "mapping");
}

TEST_CASE("a refusal says so when Hadoop cannot undo the refresh") {
  TestTree test{kManaged + R"(
    root.queues=users,other
    root.other.capacity=35
    root.users.capacity=65
    root.users.leaf-queue-template.capacity=100
    root.users.auto-create-child-queue.fail-on-exceeding-parent-capacity=true)"};
  const std::string ordinary = test.refresh("root.other.capacity=36");
  CHECK(mentions(ordinary, "sum to 101"));
  CHECK_FALSE(mentions(ordinary, "fail to undo"));
  REQUIRE(test.destination("ann") == "root.users.ann");
  CHECK(mentions(test.refresh("root.other.user-limit-factor=2"), "fail to undo"));
  CHECK(test.queue("other").user_limit_factor == 1);
}

TEST_CASE("an idle managed leaf hands its capacity to the one that has waited longest") {
  TestTree test{kManaged};
  for (const char* user : {"ann", "bob", "cy", "di"}) test.destination(user);
  test.busy_since = {{test.id("ann"), 0}, {test.id("bob"), 0}, {test.id("cy"), 9}, {test.id("di"), 5}};
  CHECK(test.share("di").guaranteed.is_zero());
  std::vector<QueueId> changed;
  const auto rebalance = [&] {
    rebalance_managed_leaves(test.tree, test.id("users"), test, [&](QueueId leaf) { changed.push_back(leaf); });
  };
  rebalance();
  CHECK(changed.empty());

  test.busy_since.erase(test.id("ann"));
  rebalance();
  CHECK(changed == std::vector{test.id("ann"), test.id("di")});
  CHECK(test.share("di").guaranteed.memory_mib() == 51'200);
  CHECK(test.share("ann").guaranteed.is_zero());
}

}  // namespace
}  // namespace fairway::testing
