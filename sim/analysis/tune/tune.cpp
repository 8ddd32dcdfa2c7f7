#include "sim/analysis/tune/tune.h"

#include <algorithm>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/tune/search.h"
#include "sim/analysis/tune/shrink.h"
#include "sim/io/text/quantities.h"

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
Variation jittered_workload(const TuneOptions& options, std::size_t number) {
  return {{kSeedKey, std::to_string(seed_of_run(options.seed, number) >> 24U)},
          {kJitterKey, spell_time(options.jitter)}};
}

std::vector<std::size_t> workloads_passed(const Point& point, const Lab& lab) {
  std::vector<std::size_t> passed;
  for (std::size_t workload = 0; workload < lab.workloads(); ++workload) {
    const TrialRun* trial = lab.find(point, workload);
    if (trial != nullptr && trial->passed()) passed.push_back(workload);
  }
  return passed;
}

/// Makes a passing config pass on the training workloads too, as far as it can, and takes it back towards today's.
Point refine(const Point& passing, const Targets& targets, const Search& search, std::size_t budget) {
  Lab& lab = search.lab;
  lab.allow(lab.spent() + (budget - lab.spent()) / 4);
  const Point sturdy = search.run(passing, targets, lab.workloads()).point;
  lab.allow(budget);
  return shrink(sturdy, workloads_passed(sturdy, lab), search.space, lab);
}

/// Shrinking stays with the remedy that was found first, and a fresh search may come upon a smaller one.
Point best_of_attempts(const Point& passing, const Targets& targets, const Search& search, std::size_t budget) {
  const auto rank = [&](const Point& point) {
    return std::pair{-std::ssize(workloads_passed(point, search.lab)), search.space.distance(point)};
  };
  Point best = refine(passing, targets, search, budget);
  for (int attempt = 1; attempt < kAttempts && !search.lab.is_exhausted(); ++attempt) {
    const Scored found = search.run(search.space.start(), targets, 1);
    if (found.cost() > 0) break;
    const Point other = refine(found.point, targets, search, budget);
    if (rank(other) < rank(best)) best = other;
  }
  return best;
}

std::vector<Verdict> best_of_each(const Targets& targets, const Search& search, std::vector<Verdict> verdicts) {
  for (const std::size_t target : targets) {
    const TrialRun* trial = search.lab.find(search.closest({target}).point);
    if (trial == nullptr || !trial->refusal.empty()) continue;
    verdicts[target].got = trial->got(target);
    verdicts[target].miss = trial->misses[target];
  }
  return verdicts;
}

}  // namespace

Tuning tune(const Scenario& scenario, const TuneOptions& options, Workers& workers, const Warn& warn) {
  const StrategyFactory strategy = find_strategy(options.search);
  const Evaluation today = evaluate(scenario, {.warn = warn});
  std::vector<Knob> knobs = find_knobs(scenario, warn);
  keep_promises(options.promises, scenario, knobs);
  const Space space{std::move(knobs)};
  const Clues clues = Clues::of(scenario, today);
  Targets targets(scenario.expectations.size());
  std::iota(targets.begin(), targets.end(), 0);

  std::vector<Variation> workloads(1);
  for (std::size_t number = 0; number < kTrainingWorkloads; ++number)
    workloads.push_back(jittered_workload(options, number));
  Lab lab{space, workers, workloads, options.listener};
  Draws draws{options.seed};
  const Search search{space, clues, lab, draws, strategy, options.batch};

  Tuning tuning{.before = today.verdicts};
  lab.allow(options.budget - options.budget / 4);
  if (search.run(space.start(), targets, 1).cost() > 0)
    tuning.conflicts = search.find_conflicts(targets, options.budget);
  Point answer = search.closest(targets).point;
  if (const std::string& refusal = lab.find(answer)->refusal; !refusal.empty()) {
    throw InputError{{"--bound"}, "Hadoop would refuse every config that was tried: " + refusal};
  }
  tuning.passed = tuning.conflicts.empty();
  if (tuning.passed) {
    tuning.runs_to_pass = lab.first_pass();
    if (answer != space.start()) answer = best_of_attempts(answer, targets, search, options.budget);
  } else {
    tuning.best = best_of_each(targets, search, today.verdicts);
  }
  tuning.runs = lab.spent();
  tuning.changes = space.changes(answer);
  tuning.after = verdicts_of(scenario, tuning.changes, warn);
  if (tuning.passed) tuning.check = check_on_unseen_workloads(scenario, tuning.changes, options, workers);
  return tuning;
}

std::vector<Verdict> verdicts_of(const Scenario& scenario, const Variation& variation, const Warn& warn) {
  return evaluate(varied(scenario, variation), {.warn = warn}).verdicts;
}

JitterCheck check_on_unseen_workloads(const Scenario& scenario, const Variation& changes, const TuneOptions& options,
                                      Workers& workers) {
  std::vector<Variation> variations;
  for (std::size_t number = 0; number < options.checks; ++number) {
    const Variation workload = jittered_workload(options, kTrainingWorkloads + number);
    variations.push_back(workload);
    variations.emplace_back(workload).insert(changes.begin(), changes.end());
  }
  const std::vector<TrialRun> trials = workers.run(variations, options.listener);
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
