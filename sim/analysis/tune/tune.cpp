#include "sim/analysis/tune/tune.h"

#include <algorithm>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/tune/search.h"
#include "sim/analysis/tune/shrink.h"
#include "scheduler/base/quantities.h"

namespace fairway {
namespace {

/// The smallest change that passes lies at the very edge, so the search has jittered workloads of its own.
constexpr std::size_t kTrainingWorkloads = 4;
constexpr int kAttempts = 6;

StrategyFactory find_strategy(const std::string& name) {
  if (name == "guided") return make_relay_search;
  if (name == "cma-es") return make_cma_es;
  if (name == "random") return make_random_search;
  throw InputError{{"--search"}, "there is no search '" + name + "'", "use guided, cma-es or random"};
}

/// The search has the first `kTrainingWorkloads`, and the check those after them.
Assignments jittered_workload(const TuneOptions& options, std::size_t number) {
  return {{"seed", std::to_string(seed_of_run(options.seed, number) >> 24U)},
          {"jitter", spell_time(options.jitter)}};
}

std::vector<std::size_t> workloads_passed(const Point& point, const TrialCache& cache) {
  std::vector<std::size_t> passed;
  for (std::size_t workload = 0; workload < cache.workloads(); ++workload) {
    const TrialRun* trial = cache.find(point, workload);
    if (trial != nullptr && trial->passed()) passed.push_back(workload);
  }
  return passed;
}

/// Makes a passing config pass on the training workloads too, as far as it can, and takes it back towards today's.
Point refine(const Point& passing, const Targets& targets, const Search& search, std::size_t budget) {
  TrialCache& cache = search.cache;
  cache.allow(cache.spent() + (budget - cache.spent()) / 4);
  const Point sturdy = search.run(passing, targets, cache.workloads()).point;
  cache.allow(budget);
  return shrink(sturdy, workloads_passed(sturdy, cache), search.space, cache);
}

/// Shrinking stays with the remedy that was found first, and a fresh search may come upon a smaller one.
Point best_of_attempts(const Point& passing, const Targets& targets, const Search& search, std::size_t budget) {
  const auto rank = [&](const Point& point) {
    return std::pair{-std::ssize(workloads_passed(point, search.cache)), search.space.distance(point)};
  };
  Point best = refine(passing, targets, search, budget);
  for (int attempt = 1; attempt < kAttempts && !search.cache.is_exhausted(); ++attempt) {
    const Scored found = search.run(search.space.start(), targets, 1);
    if (found.cost() > 0) break;
    const Point other = refine(found.point, targets, search, budget);
    if (rank(other) < rank(best)) best = other;
  }
  return best;
}

std::vector<Verdict> best_of_each(const Targets& targets, const Search& search, std::vector<Verdict> verdicts) {
  for (const std::size_t target : targets) {
    const TrialRun* trial = search.cache.find(search.closest({target}).point);
    if (trial == nullptr || !trial->refusal.empty()) continue;
    verdicts[target].got = trial->got(target);
    verdicts[target].miss = trial->misses[target];
  }
  return verdicts;
}

}  // namespace

Tuning tune(const Scenario& scenario, const TuneOptions& options, Runner& runner, const Warn& warn) {
  const StrategyFactory strategy = find_strategy(options.search);
  const Evaluation today = evaluate(scenario, {.warn = warn});
  std::vector<Knob> knobs = find_knobs(scenario, warn);
  apply_locks(options.locks, scenario, knobs);
  const Space space{std::move(knobs)};
  const SearchHints hints = SearchHints::of(scenario, today);
  Targets targets(scenario.expectations.size());
  std::iota(targets.begin(), targets.end(), 0);

  std::vector<Assignments> workloads(1);
  for (std::size_t number = 0; number < kTrainingWorkloads; ++number)
    workloads.push_back(jittered_workload(options, number));
  TrialCache cache{space, runner, workloads, options.listener};
  Draws draws{options.seed};
  const Search search{space, hints, cache, draws, strategy, options.batch};

  Tuning tuning{.before = today.verdicts};
  cache.allow(options.budget - options.budget / 4);
  if (search.run(space.start(), targets, 1).cost() > 0)
    tuning.conflicts = search.find_conflicts(targets, options.budget);
  Point answer = search.closest(targets).point;
  if (const std::string& refusal = cache.find(answer)->refusal; !refusal.empty()) {
    throw InputError{{"--bound"}, "Hadoop would refuse every config that was tried: " + refusal};
  }
  tuning.passed = tuning.conflicts.empty();
  if (tuning.passed) {
    tuning.runs_to_pass = cache.first_pass();
    if (answer != space.start()) answer = best_of_attempts(answer, targets, search, options.budget);
  } else {
    tuning.best = best_of_each(targets, search, today.verdicts);
  }
  tuning.runs = cache.spent();
  tuning.changes = space.changes(answer);
  tuning.after = verdicts_of(scenario, tuning.changes, warn);
  if (tuning.passed) tuning.check = check_on_unseen_workloads(scenario, tuning.changes, options, runner);
  return tuning;
}

std::vector<Verdict> verdicts_of(const Scenario& scenario, const Assignments& change, const Warn& warn) {
  return evaluate(changed(scenario, ScenarioChange::of(change)), {.warn = warn}).verdicts;
}

JitterCheck check_on_unseen_workloads(const Scenario& scenario, const Assignments& changes, const TuneOptions& options,
                                      Runner& runner) {
  std::vector<Assignments> runs;
  for (std::size_t number = 0; number < options.checks; ++number) {
    const Assignments workload = jittered_workload(options, kTrainingWorkloads + number);
    runs.push_back(workload);
    runs.emplace_back(workload).insert(changes.begin(), changes.end());
  }
  const std::vector<TrialRun> trials = runner.run(runs, options.listener);
  JitterCheck check{.workloads = options.checks,
                    .passes_by_target = std::vector<std::size_t>(scenario.expectations.size())};
  for (std::size_t place = 0; place < trials.size(); place += 2) {
    const TrialRun& after = trials[place + 1];
    check.passes_before += trials[place].passed() ? 1 : 0;
    check.passes_after += after.passed() ? 1 : 0;
    for (std::size_t target = 0; target < after.misses.size(); ++target) {
      check.passes_by_target[target] += after.misses[target] == 0 ? 1 : 0;
    }
  }
  return check;
}

}  // namespace fairway
