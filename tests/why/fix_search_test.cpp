#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "tests/why/fixture.h"

namespace fairway::testing {
namespace {

/// The app's user limit lets five of its tasks run, and twice that limit nine.
Diagnosis why_held(const std::string& stages, const DiagnosisOptions& options = {}) {
  const Scenario scenario = read_scenario_text(
      "cluster: {nodes: [{memory: 16Gi, vcores: 16}]}\n"
      "scheduler: {calculator: memory, queues: {etl: {capacity: 25}, ml: {capacity: 75}}}\n"
      "apps: [{name: nightly, queue: etl, am: none, stages: [" +
      stages + "]}]");
  return ask_why(scenario, "nightly", options);
}

TEST_CASE("a remedy is not tried in stronger forms once a mild one has ended the wait") {
  const Diagnosis ended = why_held("{count: 8, duration: 10h}");
  CHECK(ended.reruns < why_held("{count: 8, duration: 1m}").reruns);
  CHECK(ended.reruns == why_held("{count: 8, duration: 10h}", {.makes_full_reruns = true}).reruns);
  const Fix* fix = fix_of(ended, "user-limit-factor");
  REQUIRE(fix != nullptr);
  CHECK(fix->setting.begin()->second == "2");
}

TEST_CASE("of two fixes that both end the wait, the smaller change leads") {
  const Diagnosis diagnosis = why_held("{name: short, duration: 1m}, {name: long, count: 9, duration: 10h}");
  REQUIRE(diagnosis.fixes.size() == 2);
  CHECK(diagnosis.fixes[0].waits.waited_ms > diagnosis.fixes[1].waits.waited_ms);
  CHECK(diagnosis.fixes[0].setting.size() < diagnosis.fixes[1].setting.size());
}

}  // namespace
}  // namespace fairway::testing
