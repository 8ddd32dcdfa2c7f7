#include "sim/analysis/diff/significance.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "scheduler/base/draws.h"
#include "sim/scenario/change/noise.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {
namespace {

TEST_CASE("one figure gets the exact p-value of the signed-rank test") {
  NoiseTest test{8};
  CHECK(test.add(std::vector<double>{1, -2, 3, 4, 5, 6, 7, 1e18}));
  // Of 256 ways to sign the ranks, three have a negative sum of at most 2, and three mirror those.
  CHECK(test.adjusted_p_values() == std::vector{6.0 / 256});
}

TEST_CASE("copies of a figure cost it nothing") {
  NoiseTest test{8};
  for (int copy = 0; copy < 50; ++copy) CHECK_FALSE(test.add(std::vector<double>{-1, -2, -3, -4, -5, -6, -7, -8}));
  CHECK(test.adjusted_p_values() == std::vector(50, 2.0 / 256));
}

TEST_CASE("among many figures of noise, false alarms keep to the level and a real shift is found") {
  constexpr int kTrials = 200;
  Draws draws{1};
  int alarms = 0;
  int found = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    NoiseTest test{20};
    for (int figure = 0; figure < 20; ++figure) {
      std::vector<double> differences(20);
      for (double& each : differences) each = draws.exponential(1) - draws.exponential(1) + (figure == 0 ? 2.5 : 0);
      test.add(differences);
    }
    const std::vector<double> p_values = test.adjusted_p_values();
    found += p_values[0] <= kFalseAlarmLevel ? 1 : 0;
    alarms += *std::min_element(p_values.begin() + 1, p_values.end()) <= kFalseAlarmLevel ? 1 : 0;
  }
  // 10 are expected, with a deviation of 3; testing each figure alone would give 125.
  CHECK(alarms <= 18);
  CHECK(alarms >= 2);
  CHECK(found >= 190);
}

TEST_CASE("jitter follows an app's name, and keeps it within the spread and the run") {
  const std::string head = "until: 100s\ncluster: {nodes: [{memory: 8Gi, vcores: 8}]}\napps:\n";
  const std::string job = "- {name: job, submit: 5s, stages: [{duration: 1s}]}\n";
  const Scenario alone = read_scenario_text(head + job);
  const Scenario among = read_scenario_text(head + "- {name: last, submit: 99s, stages: [{duration: 1s}]}\n" + job);
  std::vector<Millis> times;
  for (std::uint64_t run = 0; run < 50; ++run) {
    const Scenario first = jittered(alone, seed_of_run(1, run), 10'000);
    const Scenario second = jittered(among, seed_of_run(1, run), 10'000);
    CHECK(first.heartbeat_seed == second.heartbeat_seed);
    CHECK(first.workload->submit_time(0) == second.workload->app(1).submit);
    CHECK(second.workload->submit_time(0) <= 100'000);
    times.push_back(first.workload->submit_time(0));
  }
  std::ranges::sort(times);
  CHECK((times.front() >= 5'000 && times.front() < 6'000));
  CHECK((times.back() > 14'000 && times.back() <= 15'000));
}

}  // namespace
}  // namespace fairway
