#include <doctest/doctest.h>
#include <fmt/format.h>

#include <ostream>

#include "tests/why/fixture.h"

namespace fairway::testing {
namespace {

/// Twice the user limit lets all of its tasks start, within seven seconds.
Diagnosis why_held_for(std::string_view duration, const DiagnosisOptions& options = {}) {
  const Scenario scenario = read_scenario_text(fmt::format(R"(
cluster: {{nodes: [{{memory: 16Gi, vcores: 16}}]}}
scheduler: {{calculator: memory, queues: {{etl: {{capacity: 25}}, ml: {{capacity: 75}}}}}}
apps: [{{name: nightly, queue: etl, am: none, stages: [{{count: 8, duration: {}}}]}}]
)",
                                                           duration));
  return ask_why(scenario, "nightly", options);
}

TEST_CASE("a remedy is not tried in stronger forms once a mild one has ended the wait") {
  const Diagnosis ended = why_held_for("10h");
  CHECK(ended.reruns < why_held_for("1m").reruns);
  CHECK(ended.reruns == why_held_for("10h", {.makes_full_reruns = true}).reruns);
  const Fix* fix = fix_of(ended, "user-limit-factor");
  REQUIRE(fix != nullptr);
  CHECK(fix->setting.begin()->second == "2");
}

}  // namespace
}  // namespace fairway::testing
