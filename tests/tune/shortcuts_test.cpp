#include <doctest/doctest.h>
#include <fmt/format.h>

#include <ostream>
#include <string>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/experiment/trial.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/random_scenario.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

TEST_CASE("a trial is cut short only where the whole run fails, even with the bound at the very figure") {
  int cut_short = 0;
  for (std::uint64_t seed = 0; seed < seed_count(5); ++seed) {
    Scenario scenario = read_scenario_text(random_scenario(seed, Hardship::kPassing));
    const Metrics metrics = evaluate(scenario).metrics;
    const AppMetrics& app = metrics.apps.front();
    std::vector<Expectation> targets{
        {SubjectKind::kApp, scenario.workload->app(0).submission.name, Measure::named("end")},
        {SubjectKind::kCluster, "", Measure::named("preemptions")},
        {SubjectKind::kCluster, "", Measure::named("wait-p95")},
        {SubjectKind::kUser, metrics.users[app.user].name, Measure::named("wait-p50")}};
    if (app.accepted)
      targets.push_back({SubjectKind::kQueue, metrics.queues[app.queue].name, Measure::named("wait-max")});
    for (Expectation& target : targets) {
      INFO("seed ", seed, ", ", target.measure.key());
      const double figure = measured(target, *scenario.workload, metrics);
      target.max = figure;
      scenario.expectations = {target};
      CHECK(run_trial(scenario, {{kVerdictKey, ""}}).passed());
      if (figure < 1) continue;
      scenario.expectations.front().max = figure / 2 - 1;
      const TrialRun missed = run_trial(scenario, {{kVerdictKey, ""}});
      CHECK_FALSE(missed.passed());
      cut_short += missed.was_cut_short() ? 1 : 0;
    }
  }
  CHECK(cut_short > 0);
}

TEST_CASE("tune gives the same bytes as with full reruns, on any number of threads") {
  for (std::uint64_t seed = 0; seed < seed_count(3); ++seed) {
    CAPTURE(seed);
    Sandbox box;
    const std::string file = box.write("s.yaml", fmt::format(R"(
cluster: {{nodes: [{{name: w, count: 4, memory: 4Gi, vcores: 4}}]}}
scheduler: {{queues: {{a: {{capacity: 50}}, b: {{capacity: 50}}}}}}
apps:
  - {{name: x, queue: a, am: none, stages: [{{count: {}, duration: 60}}]}}
  - {{name: y, queue: b, am: none, stages: [{{count: 24, duration: 60}}]}}
expect: [{{app: x, end: {{max: {}}}}}]
)",
                                                             20 + seed % 9, 130 + seed * 7 % 30));
    const auto tune = [&](const std::vector<std::string>& more) {
      std::vector<std::string> arguments{"tune", file,       "--json", "--seed",  std::to_string(seed), "--budget",
                                         "150",  "--checks", "2",      "--allow", "* run-time-mean +1h"};
      arguments.insert(arguments.end(), more.begin(), more.end());
      return invoke_fairway(arguments).out;
    };
    const std::string full = tune({"--full-reruns", "--jobs", "1"});
    CHECK(full.find("root.a.") != std::string::npos);
    CHECK(tune({"--jobs", "1"}) == full);
    CHECK(tune({"--jobs", "3"}) == full);
  }
}

}  // namespace
}  // namespace fairway::testing
