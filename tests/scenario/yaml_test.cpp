#include <fmt/format.h>

#include "tests/scenario/reading.h"

namespace fairway::testing {
namespace {

TEST_CASE("anchors and merge keys work, also from one app to a later one") {
  const Scenario scenario = read_with_cluster(R"(
templates: {big: &big {memory: 4Gi, vcores: 2, duration: 1m}}
apps:
  - &first {name: a, user: ann, stages: &stages [{<<: *big, vcores: 3}]}
  - {name: b, stages: *stages}
  - {<<: *first, name: c}
)");
  REQUIRE(scenario.workload->size() == 3);
  for (std::uint32_t index = 0; index < 3; ++index) {
    CHECK(scenario.workload->app(index).stages.at(0).request.size == Resources::of(4096, 3));
  }
  CHECK(scenario.workload->app(2).submission.user == "ann");
  CHECK(scenario.workload->find("c") == 2);
}

TEST_CASE("a byte-order mark and Windows line endings change nothing") {
  const Scenario scenario = read_scenario_text("\xEF\xBB\xBFuntil: 5m\r\ncluster:\r\n  nodes:\r\n    - name: n\r\n");
  CHECK(scenario.until == 300'000);
  CHECK(scenario.nodes.at(0).name == "n");
}

TEST_CASE("broken YAML is refused with its line and a fix") {
  check_refused("apps:\n\t- {name: a}\n", {"scenario.yaml:3", "tabs"});
  check_refused("apps: [{name: a}\n", {"starts on line 2", "bracket"});
  check_refused("until: 1\nuntil: 2\n", {":3", "twice", "line 2"});
  check_refused("\n\n# caf\xE9 au lait\n", {":4", "UTF-8"});
  check_refused("apps: &all [*all]\n", {":2", "no anchor"});
  check_refused("---\nuntil: 1\n", {":3", "second YAML document"});
  check_refused("apps: [{name:a}]\n", {":2"});
  check_mentions(refusal_of([] { read_scenario_text("# nothing\n"); }), {"empty"});
}

TEST_CASE("aliases of aliases are refused before they are expanded") {
  std::string yaml = "x-0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 30; ++level) {
    yaml += fmt::format("x-{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
  }
  check_refused(yaml, {"aliases expand past the limit"});
}

TEST_CASE("deep nesting is refused, also where aliases build it") {
  check_refused("x-deep: " + std::string(100'000, '['), {"nested past the limit"});
  std::string yaml = "x-0: &a0 {}\n";
  for (int level = 1; level < 300; ++level) yaml += fmt::format("x-{0}: &a{0} {{queues: *a{1}}}\n", level, level - 1);
  check_refused(yaml, {"nested past the limit"});
}

}  // namespace
}  // namespace fairway::testing
