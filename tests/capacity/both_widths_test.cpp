#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/random_scenario.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

TEST_CASE("the rules for all resource types decide as those for the usual three") {
  for (std::uint64_t seed = 0; seed < seed_count(15); ++seed) {
    CAPTURE(seed);
    const std::string yaml = random_scenario(seed);
    if (yaml.find("calculator: dominant") == std::string::npos) continue;  // The other refuses further types.
    Scenario scenario = read_scenario_text(yaml);
    // Hadoop's dominant calculator takes a type that nobody has for one that has run out, so GPUs must be one already.
    scenario.types.declare(ResourceTypes::kGpuName);
    const Run usual = run_scenario(scenario);
    scenario.types.declare("unused");
    REQUIRE(scenario.types.size() > kUsualResourceTypes);
    CHECK(first_difference(usual.containers_csv(), run_scenario(scenario).containers_csv()) == "");
  }
}

}  // namespace
}  // namespace fairway::testing
