#include <doctest/doctest.h>

#include <map>
#include <string>

#include "sim/analysis/causes/cause_totals.h"
#include "sim/analysis/causes/diagnosis.h"
#include "sim/analysis/measures/metrics_collector.h"
#include "sim/report/why/why_report.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/random_scenario.h"
#include "tests/support/run.h"

namespace fairway::testing {
namespace {

/// Every spell of every app, with its words.
class SpellLog final : public WaitObserver {
 public:
  SpellLog() : WaitObserver{Detail::kWithWords} {}

  std::string text;
  std::map<std::uint32_t, Millis> by_app;
  std::map<Cause, Millis> by_cause;
  int wordless = 0;

 private:
  void waited(const RunView& run, AppId id, const Spell& spell) override {
    const App& app = run.ledger().app(id);
    by_app[app.index] += spell.length();
    by_cause[spell.reason.cause] += spell.length();
    wordless += spell.reason.detail.empty() ? 1 : 0;
    text += app.submission->name + " " + std::to_string(spell.from) + " " + std::to_string(spell.to) + " " +
            std::string{name_of(spell.reason.cause)} + ": " + spell.reason.detail + "\n";
  }
  void refused(const RunView& /*run*/, AppId /*app*/, const Reason& reason) override { text += reason.detail + "\n"; }
};

TEST_CASE("causes sum to each app's pending time under both policies, and asking alters no run") {
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    for (const std::string policy : {"capacity", "hdrf"}) {
      CAPTURE(seed);
      CAPTURE(policy);
      const Scenario scenario = read_scenario_text(random_scenario(seed), {.policy = policy});
      SpellLog log;
      CauseTotals totals;
      MetricsCollector collector{{}};
      const Run asked = run_scenario(scenario, {.observers = {&log, &totals, &collector}});
      const Metrics metrics = collector.finish(scenario, asked.result);
      for (std::uint32_t app = 0; app < metrics.apps.size(); ++app) CHECK(log.by_app[app] == metrics.apps[app].pending);
      CHECK(log.wordless == 0);
      for (const CauseTotal& total : totals.overall().causes) CHECK(total.ms == log.by_cause[total.cause]);

      const Run unasked = run_scenario(scenario);
      CHECK(first_difference(unasked.containers_csv(), asked.containers_csv()) == "");
      CHECK(unasked.result.counters.heartbeats_visited == asked.result.counters.heartbeats_visited);
    }
  }
}

TEST_CASE("reruns that only keep the time, and stop once their verdict is settled, give the same answer as full ones") {
  for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
    CAPTURE(seed);
    const Hardship hardship = seed % 2 == 0 ? Hardship::kPassing : Hardship::kAny;
    const Scenario scenario = read_scenario_text(random_scenario(seed, hardship));
    const WaitSubject subject =
        seed % 3 == 2 ? WaitSubject{SubjectKind::kQueue, "root"}
                      : subject_of_app(scenario, static_cast<std::uint32_t>(seed % scenario.workload->size()));
    CHECK(diagnosis_json(diagnose(scenario, subject), *scenario.workload) ==
          diagnosis_json(diagnose(scenario, subject, {.makes_full_reruns = true}), *scenario.workload));
  }
}

TEST_CASE("both engines give the same causes in the same words at the same times") {
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    CAPTURE(seed);
    const Scenario scenario = read_scenario_text(random_scenario(seed));
    SpellLog fast;
    SpellLog literal;
    run_scenario(scenario, {.observers = {&fast}});
    run_scenario(scenario, {.every_heartbeat = true, .observers = {&literal}});
    CHECK(first_difference(literal.text, fast.text) == "");
  }
}

TEST_CASE("totals that are sampled still sum to the pending time, and stay near the exact split") {
  std::string yaml = R"(
cluster: {nodes: [{count: 4, memory: 8Gi, vcores: 8}]}
scheduler: {queues: {a: {capacity: 50}, b: {capacity: 50, maximum-am-resource-percent: 1}}}
apps:
)";
  for (int app = 0; app < 60; ++app) {
    yaml += "- {name: j" + std::to_string(app) + ", submit: " + std::to_string(app * 5) +
            ", queue: " + (app % 2 == 0 ? "a" : "b") + ", stages: [{count: 20, duration: 20s}]}\n";
  }
  CauseTotals exact{INT32_MAX};
  CauseTotals sampled{0};
  run_yaml(yaml, {.observers = {&exact, &sampled}});
  REQUIRE(exact.saw_every_change());
  REQUIRE_FALSE(sampled.saw_every_change());
  const QueueCauses all = exact.overall();
  CHECK(sampled.overall().pending_ms == all.pending_ms);
  const auto estimates = sampled.overall().causes;
  for (const auto& exactly : all.causes) {
    const auto estimate =
        std::ranges::find_if(estimates, [&](const auto& each) { return each.cause == exactly.cause; });
    CHECK(std::abs((estimate == estimates.end() ? 0 : estimate->ms) - exactly.ms) < all.pending_ms / 20);
  }
}

}  // namespace
}  // namespace fairway::testing
