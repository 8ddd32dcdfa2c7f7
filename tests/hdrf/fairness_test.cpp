#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "sim/report/run/fairness_report.h"
#include "tests/hdrf/fixture.h"

namespace fairway::testing {
namespace {

using doctest::Approx;

nlohmann::json measure(const std::string& yaml, bool has_fractions = false,
                       std::size_t exact_effort = FairnessMeter::kExactEffort) {
  ResourceTypes types;
  if (has_fractions) types.allow_fractions();
  FairnessMeter meter{types, exact_effort};
  run_yaml(yaml, {.observers = {&meter}});
  return nlohmann::json::parse(fairness_json(meter));
}

TEST_CASE("a queue that waits for borrowed room is below its ideal for that long") {
  const auto report = measure(hdrf_yaml(
      kTenSlots, kEqualQueues,
      job("x", "queue: a", "count: 15, duration: 100") + job("y", "queue: b, submit: 60", "count: 5, duration: 100")));
  CHECK(report["queues"][1]["below_ms"] == 0);
  CHECK(report["queues"][2]["queue"] == "root.b");
  CHECK(report["queues"][2]["below_ms"] == 40'000);
  CHECK(report["queues"][2]["mean_gap"] == 0.5);
  CHECK(report["jain_index"].get<double>() == Approx((40 * 0.5 + 100 * 1.0) / 140));
}

TEST_CASE("under the capacity policy, a user limit keeps a lone queue below its ideal") {
  const auto report = measure(
      "until: 1h\ncluster: {nodes: [{memory: 10Gi, vcores: 10}]}\n"
      "scheduler: {queues: {a: {capacity: 50}, b: {capacity: 50}}}\napps: [" +
      job("x", "queue: a", "count: 20, duration: 2h") + "]");
  CHECK(report["queues"][1]["ideal_share"] == 1);
  CHECK(report["queues"][1]["below_ms"] == 3'600'000);
  CHECK(report["queues"][1]["held_share"].get<double>() < 0.61);
  CHECK(report["jain_index"].is_null());
}

TEST_CASE("sampling stays close to the exact figures") {
  const std::string yaml = hdrf_yaml(kTenSlots, kEqualQueues,
                                     job("x", "queue: a", "count: 600, memory: 3Gi, duration: 4370ms") +
                                         job("y", "queue: b", "count: 2000, duration: 2130ms"));
  const auto exact = measure(yaml);
  const auto sampled = measure(yaml, false, 0);
  CHECK(exact["sampled"] == false);
  CHECK(sampled["sampled"] == true);
  CHECK(sampled["jain_index"].get<double>() == Approx(exact["jain_index"].get<double>()).epsilon(0.02));
}

TEST_CASE("GPUs are stranded while nothing that waits can use them") {
  const char* node = "{memory: 10Gi, vcores: 10, gpus: 4}";
  const auto by_memory = measure(hdrf_yaml(node, "", job("x", "", "count: 2, memory: 8Gi, gpus: 1, duration: 1h")));
  CHECK(by_memory["stranded_gpus"] == nlohmann::json{{"peak", 3}, {"at_end", 0}, {"gpu_hours", 3}});
  const auto by_slivers = measure(hdrf_yaml(node, "", job("x", "", "count: 5, gpus: 0.75, duration: 1h")), true);
  CHECK(by_slivers["stranded_gpus"]["gpu_hours"] == 1);
}

}  // namespace
}  // namespace fairway::testing
