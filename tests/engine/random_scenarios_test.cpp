#include <doctest/doctest.h>

#include <ostream>
#include <set>

#include "tests/support/checked_run.h"
#include "tests/support/invariants.h"
#include "tests/support/random_scenario.h"

namespace fairway::testing {
namespace {

TEST_CASE("on random scenarios the fast engine is the literal loop, and every invariant holds") {
  std::set<std::string> outcomes;
  for (std::uint64_t seed = 0; seed < seed_count(60); ++seed) {
    const std::string yaml = random_scenario(seed);
    INFO("seed ", seed, "\n", yaml);
    for (const ContainerRow& row : run_checked(yaml).containers) outcomes.insert(row.outcome);
  }
  // Else the scenarios would be too tame to prove much.
  CHECK(outcomes == std::set<std::string>{"finished", "killed", "lost", "preempted", "running"});
}

TEST_CASE("once faults and arrivals stop, every app that was not killed finishes") {
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    const std::string yaml = "until: 6h\n" + random_scenario(seed, Hardship::kPassing);
    INFO("seed ", seed, "\n", yaml);
    InvariantChecker invariants;
    const Run run = run_yaml(yaml, {.observers = {&invariants}});
    CHECK(invariants.report() == "");
    for (const AppRow& app : run.apps) {
      const bool is_targeted = yaml.find("kill-app: " + app.name) != std::string::npos;
      CHECK_MESSAGE((app.outcome == "finished" || (is_targeted && app.outcome == "killed")), app.name, " is ",
                    app.outcome);
    }
  }
}

TEST_CASE("a shorter run is the beginning of a longer one") {
  for (std::uint64_t seed = 0; seed < seed_count(10); ++seed) {
    const std::string yaml = random_scenario(seed, Hardship::kPassing);
    INFO("seed ", seed, "\n", yaml);
    Run longer = run_yaml("until: 200\n" + yaml);
    std::erase_if(longer.containers, [](const ContainerRow& row) { return row.start > 100'000; });
    for (ContainerRow& row : longer.containers) {
      if (row.end.value_or(0) <= 100'000) continue;
      row.end.reset();
      row.outcome = "running";
    }
    CHECK(first_difference(longer.containers_csv(), run_yaml("until: 100\n" + yaml).containers_csv()) == "");
  }
}

}  // namespace
}  // namespace fairway::testing
