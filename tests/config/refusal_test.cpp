#include <doctest/doctest.h>

#include "tests/config/test_tree.h"

namespace fairway::testing {
namespace {

TEST_CASE("a config that Hadoop refuses is refused at the property's line") {
  struct Case {
    const char* lines;  ///< From line 3.
    const char* words;
  };
  for (const Case& each : std::initializer_list<Case>{
           {"root.a.capacity=40", "sum to 90, not 100"},
           {"root.a.capacity=1w", "mix percentages, weights"},
           {"root.a.capacity=50%", "leave out the %"},
           {"root.a.capacity=101", "from 0 to 100"},
           {"root.a.capacity=[memory=1.5Gi]", "not a whole number"},
           {"root.ordering-policy=fair", "root is a parent"},
           {"root.a.ordering-policy=FAIR", "lower case"},
           {"root.a.queues=x, ,y", "only white space"},
           {"root.a.max-parallel-apps= 1", "only digits"},
           {"root.a.capacity=[memory=1,cpu=1]\nroot.a.queues=x\nlegacy-queue-mode.enabled=false",
            "'cpu' is not a resource type"},
           {"yarn.resource-types=vcores", "built in"},
           {"yarn.resource-types.disk.units=GB\nyarn.resource-types=disk", "no such unit"},
           {"root.a.state=paused", "RUNNING or STOPPED"},
           {"root.a.state=RUNNING\nroot.state=STOPPED", "is stopped"},
           {"root.a.maximum-allocation-mb=9000", "yarn.scheduler.maximum-allocation-mb"},
           {"root.a.maximum-allocation=memory=4Gi", "M, G or no unit"},
           {"root.a.user-settings.ann.weight=2", "from 0 to 1"},
           {"root.a.default-application-lifetime=9\nroot.maximum-application-lifetime=5", "maximum lifetime is 5 s"},
           {"root.a.default-node-label-expression=x\nroot.a.accessible-node-labels=y", "default label x"},
           {"root.a.accessible-node-labels.gpu=50", "a setting after it"},
           {"root.a.acl_application_max_priority=[user=ann]", "max_priority"},
           {"yarn.scheduler.minimum-allocation-mb=9000", "cannot exceed the maximum"},
           {"resource-calculator=Dominant", "no such class"},
           {"queue-mappings=u:ann", "not a mapping"},
           {"queue-mappings=u:ann:c", "there is no queue c"},
           {"queue-mappings=u:ann:a.%user", "root.a is a leaf"},
           {"mapping-rule-json={rules: []}\nmapping-rule-format=json", "not JSON"},
       }) {
    const std::string lines = each.lines;
    CAPTURE(lines);
    const std::string refusal = refusal_of("root.queues=a,b\nroot.b.capacity=50\n" + lines +
                                           (lines.starts_with("root.a.capacity") ? "" : "\nroot.a.capacity=50"));
    CHECK(mentions(refusal, "test.conf:3:"));
    CHECK(mentions(refusal, each.words));
  }
}

TEST_CASE("children may sum to zero only where their parent allows it") {
  const std::string lines = "root.queues=a\nroot.a.capacity=0\n";
  CHECK(mentions(refusal_of(lines), "allow-zero-capacity-sum"));
  CHECK(refusal_of(lines + "root.allow-zero-capacity-sum=true").empty());
}

TEST_CASE("an absolute queue hides the percentages before it, but not those after it") {
  const std::string capacities = "root.fixed.capacity=[memory=1024,vcores=1]\nroot.share.capacity=50\n";
  CHECK(refusal_of(capacities + "root.queues=share,fixed").empty());
  CHECK(mentions(refusal_of(capacities + "root.queues=fixed,share"), "mix"));
}

TEST_CASE("a tree that is too deep is refused") {
  std::string path = "root";
  std::string lines;
  for (int depth = 0; depth <= QueueTree::kMaxDepth; ++depth, path += ".q") {
    lines += path + ".queues=q\n";
    lines += path + ".q.capacity=100\n";
  }
  CHECK(mentions(refusal_of(lines), "at most 100 levels"));
}

}  // namespace
}  // namespace fairway::testing
