#include <doctest/doctest.h>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

TEST_CASE("the work lost to preemption is the time that its victims had run") {
  const Scenario scenario =
      read_scenario_file(FAIRWAY_SOURCE_DIR "/scenarios/pitfalls/low-user-limit-slows-preemption.yaml");
  Millis lost_ms = 0;
  for (const ContainerRow& row : run_scenario(scenario).containers) {
    if (row.outcome == "preempted") lost_ms += row.end.value_or(0) - row.start;
  }
  const Metrics metrics = evaluate(scenario).metrics;
  CHECK(metrics.cluster.preempted.containers == 39);
  CHECK(metrics.cluster.preempted.work_ms == lost_ms);
  CHECK(metrics.cluster.preempted.resource_ms[kMemory] == doctest::Approx(1024.0 * static_cast<double>(lost_ms)));
  CHECK(metrics.users[0].preempted.work_ms == lost_ms);
  CHECK(metrics.apps[0].lost_work_ms == lost_ms);
  CHECK(metrics.apps[1].preemptions == 0);
}

}  // namespace
}  // namespace fairway::testing
