#include "sim/analysis/experiment/shared_trials.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ostream>
#include <random>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/causes/diagnosis.h"
#include "sim/analysis/experiment/runner.h"
#include "sim/report/why/why_report.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/random_scenario.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

constexpr Sharing kAlways{.is_allowed = true, .least_tasks = 0};

/// Keeps the words of each refusal, which name the limits.
struct Refusals final : Observer {
  std::string text;
  void app_ended(const RunView& run, AppId app) override {
    if (const auto& refusal = run.ledger().app(app).refusal) text += refusal->detail;
  }
};

std::string tables_of(const Scenario& base, const Assignments& change, SharedRun* shared = nullptr) {
  Refusals refusals;
  const Run run = run_scenario(changed(base, ScenarioChange::of(change)), {.observers = {&refusals}, .shared = shared});
  std::string tables = run.containers_csv() + run.apps_csv() + refusals.text;
  std::ranges::replace(tables, '\n', ';');
  return tables;
}

/// By place, for those that got a result.
std::map<std::size_t, std::string> shared_results(const Scenario& base, const std::vector<Assignments>& changes,
                                                  const decltype(SharedTrials::make)& make, Sharing sharing = kAlways) {
  std::map<std::size_t, std::string> results;
  const auto take = [&](std::size_t place, std::string_view result) { CHECK(results.emplace(place, result).second); };
  share_trials(base, changes, {sharing, 1, make, take});
  return results;
}

/// How many trials shared a run, and how many different results they had.
std::pair<std::size_t, std::size_t> check_against_own_runs(const Scenario& base,
                                                           const std::vector<Assignments>& changes) {
  const auto results = shared_results(
      base, changes, [&](const Assignments& change, SharedRun& shared) { return tables_of(base, change, &shared); });
  std::set<std::string> distinct;
  for (const auto& [place, tables] : results) {
    const std::string own = tables_of(base, changes[place]);
    CHECK(tables == own);
    distinct.insert(tables);
  }
  return {results.size(), distinct.size()};
}

std::vector<Assignments> random_limits(const Scenario& scenario, std::uint64_t seed) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> limits{
      {"user-limit-factor", {"0.5", "1", "1.5", "3", "10", "-1"}},
      {"minimum-user-limit-percent", {"20", "35", "60", "100"}},
      {"maximum-am-resource-percent", {"0.05", "0.15", "0.3", "1"}},
      {"accessible-node-labels.x.maximum-am-resource-percent", {"0.1", "0.5"}},
      {"max-parallel-apps", {"1", "2", "3", "8"}},
      {"maximum-applications", {"2", "3", "6", "50"}}};
  const std::vector<std::string> queues = ConfigView{scenario.properties}.queues();
  std::mt19937_64 random{seed};
  std::vector<Assignments> changes(6);
  for (std::uint64_t axes = 1 + random() % 2; axes > 0; --axes) {
    const auto& [name, values] = limits[random() % limits.size()];
    const std::string& only = queues[random() % queues.size()];
    const bool is_everywhere = random() % 3 > 0;
    for (Assignments& change : changes) {
      const std::string& value = values[random() % values.size()];
      for (const std::string& queue : queues) {
        if (is_everywhere || queue == only) change[queue_key(queue, name)] = value;
      }
    }
  }
  return changes;
}

TEST_CASE("trials that share a run have the containers, apps and refusals of runs of their own") {
  std::size_t followers = 0;
  std::size_t branches = 0;
  for (std::uint64_t seed = 0; seed < seed_count(30); ++seed) {
    CAPTURE(seed);
    std::string text = random_scenario(seed);
    if (seed % 4 == 3) text = std::regex_replace(text, std::regex{"(name: a[13]\n)"}, "$1    gang: true\n");
    const Scenario base = read_scenario_text(
        text, {.release = seed % 5 == 4 ? "3.3" : "3.5", .scheduling = seed % 7 == 6 ? "multi-node" : "heartbeat"});
    const auto [shared, distinct] = check_against_own_runs(base, random_limits(base, seed));
    followers += shared - distinct;
    branches += distinct > 1 ? 1 : 0;
  }
  CHECK(followers > 20);
  CHECK(branches > 5);
}

/// One user asks for ten containers at 10m, of which the guarantee covers four.
Scenario late_heavy_user(const std::string& more = {}) {
  return read_scenario_text(R"(
cluster: {nodes: [{name: w, count: 4, memory: 4Gi, vcores: 4}]}
scheduler: {queues: {a: {capacity: 25}, b: {capacity: 75}}}
apps:
  - {name: early, queue: b, am: none, stages: [{count: 100, duration: 30}]}
  - {name: late, queue: a, submit: 10m, am: none, stages: [{count: 10, duration: 200}]}
)" + more);
}

std::vector<Assignments> axis(const std::string& key, const std::vector<std::string>& values) {
  std::vector<Assignments> changes;
  for (const std::string& value : values) changes.emplace_back()[key] = value;
  return changes;
}

std::vector<Assignments> factors() { return axis("a.user-limit-factor", {"1", "2", "3", "4"}); }

/// How many containers had started at each snapshot that the trial's run went on from.
std::map<std::size_t, std::string> starts_at_snapshots(const Scenario& base, const std::vector<Assignments>& changes,
                                                       Sharing sharing = kAlways) {
  const auto make = [&](const Assignments& change, SharedRun& shared) {
    std::string line = "from";
    shared.branch = [&, branch = shared.branch](std::vector<SharedRun::Members> sides, std::int64_t containers) {
      line += fmt::format(" {}", containers);
      return branch(std::move(sides), containers);
    };
    simulate(changed(base, ScenarioChange::of(change)), {.shared = &shared});
    return line;
  };
  return shared_results(base, changes, make, sharing);
}

TEST_CASE("a trial goes on from the first verdict that its limit changes, and limits that are never met share all") {
  const std::map<std::size_t, std::string> expected{
      {0, "from 105"}, {1, "from 105 109"}, {2, "from 105 109"}, {3, "from 105 109"}};
  CHECK(starts_at_snapshots(late_heavy_user(), factors()) == expected);
}

TEST_CASE("no snapshot is taken where it would cost more than it spares") {
  const auto shared = [](std::int64_t least_tasks) {
    return starts_at_snapshots(late_heavy_user(), factors(), {true, least_tasks}).size();
  };
  CHECK(shared(105) == 4);
  CHECK(shared(106) == 3);
  CHECK(shared(111) == 0);
}

TEST_CASE("a shared run follows each limit through new nodes, gangs and preemption") {
  const auto parts = [](const Scenario& base, const std::vector<Assignments>& changes) {
    const auto [shared, distinct] = check_against_own_runs(base, changes);
    return shared == changes.size() && distinct > 1;
  };
  const std::string four_masters = R"(  - {name: m1, queue: a, submit: 6m, stages: [{duration: 60}]}
  - {name: m2, queue: a, submit: 6m, stages: [{duration: 60}]}
  - {name: m3, queue: a, submit: 6m, stages: [{duration: 60}]}
  - {name: m4, queue: a, submit: 6m, stages: [{duration: 60}]}
)";
  CHECK(parts(late_heavy_user(four_masters + "events: [{at: 5m, add-node: {name: x, memory: 16Gi, vcores: 16}}]"),
              axis("a.maximum-am-resource-percent", {"0.25", "0.5"})));
  CHECK(parts(late_heavy_user("  - {name: g, queue: a, am: none, gang: true, stages: [{count: 6, duration: 9}]}"),
              factors()));

  const auto full_cluster = [](const std::string& holders_queue) {
    return read_scenario_text(fmt::format(R"(
cluster: {{nodes: [{{name: w, count: 4, memory: 4Gi, vcores: 4}}]}}
scheduler:
  queues: {{a: {{capacity: 50, user-limit-factor: 2}}, b: {{capacity: 50, user-limit-factor: 2}}}}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true
apps:
  - {{name: holder, queue: {}, user: h, am: none, stages: [{{count: 16, duration: 600}}]}}
  - {{name: late, queue: a, user: l, submit: 1m, am: none, stages: [{{count: 8, duration: 60}}]}}
)",
                                          holders_queue));
  };
  CHECK(parts(full_cluster("b"), axis("a.user-limit-factor", {"0.25", "1"})));
  CHECK(parts(full_cluster("a"), axis("a.minimum-user-limit-percent", {"50", "100"})));
}

TEST_CASE("a trial shares no run with one that differs in more than limits") {
  const auto count = [](const Scenario& base, const std::vector<Assignments>& changes) {
    return starts_at_snapshots(base, changes).size();
  };
  CHECK(count(late_heavy_user(), axis("a.maximum-capacity", {"50", "60"})) == 0);
  // The first of a party is made in any case.
  CHECK(count(late_heavy_user(), axis("user.max-parallel-apps", {"1", "2"})) == 1);
  CHECK(count(late_heavy_user("events: [{at: 1, set: {yarn.scheduler.capacity.root.b.priority: 1}}]"), factors()) == 1);
  const Assignments reference{{"a.user-limit-factor", "1"},
                              {"b.priority", "${yarn.scheduler.capacity.root.a.user-limit-factor}"}};
  CHECK(count(changed(late_heavy_user(), ScenarioChange::of(reference)), factors()) == 1);
}

TEST_CASE("where queues are created on demand, only the limits of the listed ones are shared") {
  const Scenario base = read_scenario_text(R"(
cluster: {nodes: [{name: w, count: 4, memory: 4Gi, vcores: 4}]}
scheduler:
  queues: {a: {capacity: 1w}}
  properties: {yarn.scheduler.capacity.root.auto-queue-creation-v2.enabled: true}
apps:
  - {name: early, queue: root.made, am: none, stages: [{count: 30, duration: 30}]}
  - {name: late, queue: a, submit: 10m, am: none, stages: [{count: 14, duration: 200}]}
)");
  CHECK(check_against_own_runs(base, factors()) == std::pair<std::size_t, std::size_t>{4, 2});
  for (const std::string owner : {"", "root.made.", "root.auto-queue-creation-v2.leaf-template."}) {
    CHECK(check_against_own_runs(base, axis(scheduler_key(owner + "max-parallel-apps"), {"0", "1"})).first == 1);
  }
}

TEST_CASE("a runner gives the same trials with shared runs, also of configs that are refused") {
  const Scenario base = late_heavy_user("expect: [{app: late, end: {max: 15m}}]");
  std::vector<Assignments> changes = factors();
  changes[1].begin()->second = "many";
  const auto encoded = [&](Sharing sharing, int jobs) {
    Runner runner{nullptr, jobs, sharing};
    runner.lead(base, "test");
    std::size_t heard = 0;
    std::string text;
    for (const TrialRun& trial : runner.run(changes, [&](const TrialRun&) { ++heard; }))
      text += encode_trial(trial, "");
    CHECK(heard == changes.size());
    return text;
  };
  for (int turn = 0; turn < 2; ++turn, std::swap(changes[0], changes[1])) {
    const std::string alone = encoded({}, 1);
    CHECK(alone.find("refusal") != std::string::npos);
    CHECK(encoded(kAlways, 1) == alone);
    CHECK(encoded(kAlways, 2) == alone);
  }
}

TEST_CASE("the commands that rerun print the same with full reruns, on a workload that is worth a snapshot") {
  Sandbox box;
  const std::string file = box.write("s.yaml", R"(
until: 70m
cluster: {nodes: [{name: w, count: 4, memory: 4Gi, vcores: 4}]}
scheduler: {queues: {a: {capacity: 25}, b: {capacity: 75}}}
apps:
  - {name: early, queue: b, am: none, stages: [{count: 20000, duration: 1}]}
  - {name: late, queue: a, submit: 60m, am: none, stages: [{count: 10, duration: 200}]}
  - {name: never, queue: a, submit: 2h}
)");
  const std::vector<std::vector<std::string>> commands{
      {"sweep", file, "--vary", "a.user-limit-factor=1..4", "--seeds", "2", "--measure", "app never wait-max"},
      {"diff", file, "--set", "a.user-limit-factor=2", "--runs", "4"},
      {"diff", file, "--set", "a.user-limit-factor=2", "--set", "nodes=5", "--runs", "4"},
      {"why", file, "late"}};
  for (std::vector<std::string> words : commands) {
    words.insert(words.end(), {"--json", "--jobs", "1"});
    const Invocation shared = invoke_fairway(words);
    words.emplace_back("--full-reruns");
    CHECK(shared.code == 0);
    CHECK(first_difference(invoke_fairway(words).out, shared.out) == "");
  }
}

TEST_CASE("why gives the same answer with shared runs as with full reruns") {
  for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
    CAPTURE(seed);
    const Scenario scenario = seed == 0 ? late_heavy_user() : read_scenario_text(random_scenario(seed));
    const WaitSubject subject = subject_of_app(scenario, scenario.workload->size() - 1);
    CHECK(diagnosis_json(diagnose(scenario, subject, {.jobs = 1, .sharing = kAlways}), *scenario.workload) ==
          diagnosis_json(diagnose(scenario, subject, {.makes_full_reruns = true}), *scenario.workload));
  }
}

}  // namespace
}  // namespace fairway::testing
