#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/support/checked_run.h"

namespace fairway::testing {
namespace {

/// Each node of 8 GiB holds a task of 6 GiB: n-0 until 30 s, n-1 until `second_ends`. Another user's apps follow.
Run run_on_busy_nodes(const std::string& second_ends, const std::string& apps, const std::string& events = {}) {
  return run_checked(R"(
until: 100
cluster: {nodes: [{name: n, count: 2, memory: 8Gi, vcores: 8}]}
scheduler: {queues: {default: {capacity: 100, maximum-am-resource-percent: 1, user-limit-factor: 9}}}
apps:
  - {name: first, am: none, stages: [{memory: 6Gi, duration: 30}]}
  - {name: second, am: none, stages: [{memory: 6Gi, duration: )" +
                     second_ends + "}]}\n" + apps + events);
}

const std::string kLarge = "  - {name: large, submit: 5, am: none, stages: [{memory: 4Gi, duration: forever}]}\n";
const std::string kSmall =
    "  - {name: small, submit: 6, am: none, stages: [{duration: forever, nodes: [n-0], relax: false}]}\n";

TEST_CASE("a reserved node serves nothing else until the reservation is met") {
  CHECK(run_on_busy_nodes("forever", kSmall).starts("small") == Times{6000});
  const Run run = run_on_busy_nodes("forever", kLarge + kSmall);
  CHECK(run.starts("large") == Times{30'000});
  CHECK(run.starts("small") == Times{31'000});
}

TEST_CASE("an ask that holds a reservation takes another node that comes free first") {
  const Run run = run_on_busy_nodes("10", kLarge + kSmall);
  CHECK(run.nodes("large") == Names{"n-1"});
  CHECK(run.starts("large") == Times{10'500});
  CHECK(run.starts("small").at(0) < 13'000);
}

TEST_CASE("a reservation goes with its app") {
  const Run run = run_on_busy_nodes("forever", kLarge + kSmall, "events: [{at: 12, kill-app: large}]");
  CHECK(run.starts("small") == Times{12'000});
}

TEST_CASE("a node too small for an ask is not reserved") {
  const Run run = run_checked(R"(
until: 20
cluster: {nodes: [{name: little, memory: 4Gi, vcores: 8}, {name: big, count: 2, memory: 8Gi, vcores: 8}]}
scheduler: {queues: {default: {capacity: 100, maximum-am-resource-percent: 1}}}
apps:
  - {name: large, am: none, stages: [{count: 3, memory: 5Gi, duration: forever}]}
  - {name: small, submit: 1, am: none, stages: [{duration: forever}]}
)");
  CHECK(run.nodes("small") == Names{"little"});
}

}  // namespace
}  // namespace fairway::testing
