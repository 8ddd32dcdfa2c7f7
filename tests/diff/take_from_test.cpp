#include "scheduler/config/settings/take_from.h"

#include <doctest/doctest.h>

namespace fairway {
namespace {

using Capacities = std::map<std::string, std::string>;

Properties capacities_of(const Capacities& capacities) {
  Properties properties;
  for (const auto& [queue, value] : capacities)
    properties.set("yarn.scheduler.capacity.root." + queue + ".capacity", value);
  return properties;
}

/// Every capacity that is set or gives way.
Capacities taking(const Capacities& before, const Capacities& set, const std::string& donors) {
  Properties base = capacities_of(before);
  base.set("yarn.scheduler.capacity.root.queues", "a,b,c");
  const Properties changes = take_from(base, capacities_of(set), donors);
  Capacities after;
  for (const auto& [key, property] : changes.entries()) after[key.substr(29, key.size() - 38)] = property.value;
  return after;
}

const Capacities kTeams{{"a", "40"}, {"b", "40"}, {"c", "20"}};

TEST_CASE("a named queue gives what is added, and gets what is freed") {
  CHECK(taking(kTeams, {{"a", "55"}}, "root.c") == Capacities{{"a", "55"}, {"c", "5"}});
  CHECK(taking(kTeams, {{"a", "30"}}, "b") == Capacities{{"a", "30"}, {"b", "50"}});
}

TEST_CASE("siblings give in proportion, and the sum stays exact") {
  CHECK(taking(kTeams, {{"a", "50"}}, "siblings") == Capacities{{"a", "50"}, {"b", "33.3333"}, {"c", "16.6667"}});
  CHECK(taking(kTeams, {{"a", "50"}, {"b", "45"}}, "siblings").at("c") == "5");
}

TEST_CASE("weights, amounts and labels give way too") {
  CHECK(taking({{"a", "1w"}, {"b", "3w"}}, {{"a", "2w"}}, "b").at("b") == "2w");
  CHECK(
      taking({{"a", "[memory=4Gi,vcores=4]"}, {"b", "[memory=8192,vcores=8]"}}, {{"a", "[memory=5120,vcores=7]"}}, "b")
          .at("b") == "[memory=7168,vcores=5]");
  const std::string gpu = ".accessible-node-labels.gpu";
  CHECK(taking({{"a", "50"}, {"b", "50"}, {"b" + gpu, "100"}}, {{"a" + gpu, "25"}}, "siblings") ==
        Capacities{{"a" + gpu, "25"}, {"b" + gpu, "75"}});
}

TEST_CASE("a donor that cannot give is refused") {
  CHECK_THROWS_WITH(taking(kTeams, {{"a", "70"}}, "c"),
                    doctest::Contains("30 is wanted, and only 20 can come from root.c"));
  CHECK_THROWS_WITH(taking(kTeams, {{"a", "50"}}, "d"), doctest::Contains("one of root.b, root.c"));
  CHECK_THROWS_WITH(taking(kTeams, {{"a", "50"}}, "b,d"), doctest::Contains("'d' is no sibling"));
  CHECK_THROWS_WITH(taking(kTeams, {{"a", "2w"}}, "b"), doctest::Contains("another form"));
}

}  // namespace
}  // namespace fairway
