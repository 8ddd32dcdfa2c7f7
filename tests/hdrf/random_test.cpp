#include <doctest/doctest.h>

#include <random>

#include "scheduler/placement/placements.h"
#include "sim/analysis/fairness/fairness_meter.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/hdrf/fixture.h"
#include "tests/support/invariants.h"
#include "tests/support/random_scenario.h"

namespace fairway::testing {
namespace {

/// No start takes a queue past its maximum, and a gang's first tasks start in one millisecond.
class LimitChecker final : public Observer {
  void container_started(const RunView& run, ContainerId id) override {
    const Ledger& ledger = run.ledger();
    const Container& container = ledger.container(id);
    const PartitionId partition = ledger.nodes()[container.node].partition;
    if (ledger.partitions()[partition].shared) return;
    for (QueueId queue = ledger.app(container.app).queue; queue != kNoId; queue = ledger.queues()[queue].parent) {
      const Resources& held = held_[{queue, partition}] += *container.size;
      const Resources excess = held - ledger.queues()[queue].shares[partition].maximum;
      REQUIRE(each_max(each_min(excess, *container.size), {}).is_zero());
    }
  }
  void container_ended(const RunView& run, ContainerId id) override {
    const Ledger& ledger = run.ledger();
    const Container& container = ledger.container(id);
    for (QueueId queue = ledger.app(container.app).queue; queue != kNoId; queue = ledger.queues()[queue].parent) {
      held_[{queue, ledger.nodes()[container.node].partition}] -= *container.size;
    }
  }
  void settled(const RunView& run) override {
    for (const AppId id : run.live_apps()) {
      const App& app = run.ledger().app(id);
      if (app.first_task != run.ledger().now()) continue;
      REQUIRE(std::cmp_greater_equal(app.containers.size(), app.submission->gang_size));
    }
  }

  std::map<std::pair<QueueId, PartitionId>, Resources> held_;
};

Run run_judged(const std::string& yaml, std::uint64_t seed) {
  CAPTURE(yaml);
  const std::vector<std::string> placements = placement_names();
  const ScenarioChange overrides{.policy = "hdrf", .placement = placements[seed % placements.size()]};
  const Scenario scenario = read_scenario_text(yaml, overrides);
  InvariantChecker invariants;
  LimitChecker limits;
  FairnessMeter meter{scenario.types, 0};
  Run run = run_scenario(scenario, {.observers = {&invariants, &limits, &meter}});
  CHECK(invariants.report() == "");
  CHECK(meter.gaps().jain_index().value_or(1) <= 1 + 1e-9);
  return run;
}

/// Gangs, fractions and masters compete for few GPUs, with preemption on every other seed.
std::string gpu_scenario(std::uint64_t seed) {
  std::mt19937_64 random{seed};
  const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
  const auto up_to = [&](std::uint64_t most) { return std::to_string(1 + random() % most); };
  std::string apps;
  for (int app = 0; app < 14; ++app) {
    apps += "{name: x" + std::to_string(app) + pick({", am: none", ""});
    apps += ", queue: " + pick({"a", "b", "c"});
    apps += ", submit: " + up_to(200);
    apps += pick({", gang: true", "", ""}) + ", stages: [";
    for (int stage = 0; stage < 2; ++stage) {
      apps += "{name: s" + std::to_string(stage) + ", count: " + up_to(3);
      apps += ", gpus: " + pick({"0", "0.3", "0.5", "1", "2"});
      apps += ", memory: " + up_to(5000);
      apps += ", duration: " + up_to(100) + "},";
    }
    apps += "]},";
  }
  return hdrf_yaml("{name: n, count: 4, memory: 16Gi, vcores: 12, gpus: 4}",
                   std::string{"queues: {a: {weight: 2}, p: {maximum-capacity: 75, queues: {b: {}, c: {}}}}, "} +
                       (seed % 2 == 0 ? kPreempting : ""),
                   apps,
                   "events: [{at: 90, remove-node: n-1}, {at: 130, kill-app: x3},"
                   " {at: 150, add-node: {name: m, memory: 16Gi, vcores: 12, gpus: 4}}]");
}

TEST_CASE("random scenarios keep every invariant, and finish once faults stop") {
  for (std::uint64_t seed = 0; seed < seed_count(18); ++seed) {
    CAPTURE(seed);
    run_judged(random_scenario(seed), seed);
    CHECK(run_judged(random_scenario(seed, Hardship::kPassing), seed).result.ending == Ending::kAllAppsEnded);
  }
}

TEST_CASE("random gangs and shared GPUs keep every invariant, and finish") {
  for (std::uint64_t seed = 0; seed < seed_count(18); ++seed) {
    CAPTURE(seed);
    CHECK(run_judged(gpu_scenario(seed), seed).result.ending == Ending::kAllAppsEnded);
  }
}

}  // namespace
}  // namespace fairway::testing
