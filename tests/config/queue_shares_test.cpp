#include <doctest/doctest.h>

#include "tests/config/test_tree.h"

namespace fairway::testing {
namespace {

const std::string kDominant = "resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator\n";

TEST_CASE("percentages multiply down the tree in float, and truncate") {
  const TestTree test{R"(
    root.queues=a,b
    root.a.capacity=70
    root.b.capacity=30
    root.b.maximum-capacity=50
    root.b.queues=x,y
    root.b.x.capacity=50
    root.b.x.maximum-capacity=50
    root.b.y.capacity=50)"};
  CHECK(test.share("a").guaranteed == Resources::of(71'679, 69));  // 0.7F is just below 0.7.
  CHECK(test.share("x").guaranteed == Resources::of(15'360, 15));
  CHECK(test.share("x").maximum == Resources::of(25'600, 25));
  CHECK(test.queue("x").max_apps == 1500);
}

TEST_CASE("weights share their parent") {
  const TestTree test{"root.queues=a,b\nroot.a.capacity=3w\nroot.b.capacity=1w"};
  CHECK(test.share("a").guaranteed == Resources::of(76'800, 75));
  CHECK(test.share("a").weight == 3);
}

TEST_CASE("absolute resources shrink with a cluster that is too small, and recover") {
  TestTree test{"root.queues=a,b\nroot.a.capacity=[memory=30Gi,vcores=30]\nroot.b.capacity=[memory=10240,vcores=10]"};
  CHECK(test.share("a").guaranteed == Resources::of(30'720, 30));
  test.resize(Resources::of(20'480, 20));
  CHECK(test.share("a").guaranteed == Resources::of(15'360, 15));
  test.resize(Resources::of(102'400, 100));
  CHECK(test.share("a").guaranteed == Resources::of(30'720, 30));
}

TEST_CASE("mixed capacities serve amounts, then percentages of the rest, then weights") {
  const TestTree test{kDominant + R"(
    legacy-queue-mode.enabled=false
    root.queues=w,p,a
    root.w.capacity=1w
    root.p.capacity=[memory=50%,vcores=10]
    root.a.capacity=[memory=51200,vcores=50])"};
  CHECK(test.share("a").guaranteed == Resources::of(51'200, 50));
  CHECK(test.share("p").guaranteed == Resources::of(25'600, 10));
  CHECK(test.share("w").guaranteed == Resources::of(25'600, 40));
}

TEST_CASE("a weighted share that falls one bit short of a half rounds down") {
  TestTree test{kDominant + R"(
    legacy-queue-mode.enabled=false
    root.queues=a
    root.a.capacity=[memory=30720,vcores=30]
    root.a.queues=p,x,y
    root.a.p.capacity=[memory=1024,vcores=29]
    root.a.x.capacity=1w
    root.a.y.capacity=1w)"};
  test.resize(Resources::of(102'400, 88));
  CHECK(test.share("x").guaranteed.vcores() == 0);
}

TEST_CASE("a queue has a part of a label only where it has a property for it") {
  const TestTree test{R"(
    root.queues=a,b
    root.a.capacity=50
    root.a.accessible-node-labels.gpu.capacity=100
    root.b.capacity=50)"};
  CHECK(test.share("a", 1).guaranteed == Resources::of(102'400, 100));
  CHECK(test.share("b", 1).accessible);
  CHECK(test.share("b", 1).maximum.is_zero());
}

TEST_CASE("a short name finds a queue only while it is unambiguous") {
  const TestTree test{R"(
    root.queues=a,b
    root.a.capacity=1w
    root.b.capacity=1w
    root.b.queues=a,c
    root.b.a.capacity=1w
    root.b.c.capacity=1w)"};
  CHECK(test.tree.find("c") == test.id("root.b.c"));
  CHECK_FALSE(test.tree.find("a").has_value());
  CHECK(test.tree.is_ambiguous("a"));
}

TEST_CASE("allocation limits, user weights and lifetimes are inherited") {
  const TestTree test{R"(
    root.queues=a,b
    root.maximum-allocation-mb=4096
    root.maximum-application-lifetime=60
    root.user-settings.ann.weight=0.5
    root.a.capacity=50
    root.b.capacity=50
    root.b.maximum-allocation=memory=2G,vcores=2
    root.b.default-application-lifetime=10)"};
  CHECK(test.queue("a").maximum_allocation == Resources::of(4096, 4));
  CHECK(test.queue("b").maximum_allocation == Resources::of(2048, 2));
  CHECK(test.queue("a").user_weights.at("ann") == 0.5F);
  CHECK(test.queue("a").app_lifetime == 60'000);
  CHECK(test.queue("b").app_lifetime == 10'000);
}

TEST_CASE("five thousand queues share the cluster") {
  std::string names;
  std::string lines;
  for (int i = 0; i < 5000; ++i) {
    names += "q" + std::to_string(i) + ",";
    lines += "root.q" + std::to_string(i) + ".capacity=1w\n";
  }
  const TestTree test{lines + "root.queues=" + names};
  CHECK(test.share("q4999").guaranteed.memory_mib() == 20);
}

}  // namespace
}  // namespace fairway::testing
