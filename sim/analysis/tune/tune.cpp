#include "sim/analysis/tune/tune.h"

#include <algorithm>

#include "scheduler/base/quantities.h"
#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/tune/search.h"
#include "sim/analysis/tune/shrink.h"
#include "sim/analysis/tune/trade.h"

namespace fairway {
namespace {

/// The smallest change that passes lies at the very edge, so the search has noisy workloads of its own: at first so
/// many, and more each time that its answer fails the check.
constexpr std::array<std::size_t, 3> kTrainingWorkloads{8, 20, 40};
constexpr int kAttempts = 4;

StrategyFactory find_strategy(const std::string& name) {
  if (name == "guided") return make_relay_search;
  if (name == "cma-es") return make_cma_es;
  if (name == "random") return make_random_search;
  throw InputError{{"--search"}, "there is no search '" + name + "'", "use guided, cma-es or random"};
}

/// The search has the first ones, and the checks those after them.
Assignments noisy_workload(const TuneOptions& options, std::size_t number) {
  Assignments workload = options.cluster;
  workload.insert({{"seed", std::to_string(seed_of_run(options.seed, number) >> 24U)},
                   {"jitter", spell_time(options.jitter)},
                   {"noise", std::string{name_of(options.noise)}},
                   {kWatchKey, ""}});
  return workload;
}

Assignments joined(Assignments first, const Assignments& second) {
  first.insert(second.begin(), second.end());
  return first;
}

/// Makes a passing config pass on the training workloads too, as far as it can, and takes it back towards today's.
Point refine(const Point& passing, const Targets& targets, const Search& search, std::size_t budget,
             std::size_t workloads) {
  TrialCache& cache = search.cache;
  cache.allow(cache.spent() + (budget - std::min(budget, cache.spent())) / 2);
  const Point sturdy = search.run(passing, targets, workloads).point;
  cache.allow(budget);
  const std::vector<std::size_t> passed = cache.workloads_passed(sturdy, workloads);
  return passed.empty() ? passing : shrink(sturdy, passed, search.space, cache);
}

/// Shrinking stays with the remedy that was found first, and a fresh search may come upon a smaller one.
Point best_of_attempts(const Point& passing, const Targets& targets, const Search& search, std::size_t budget,
                       std::size_t workloads) {
  const auto rank = [&](const Point& point) {
    return std::pair{-std::ssize(search.cache.workloads_passed(point, workloads)), search.space.distance(point)};
  };
  Point best = refine(passing, targets, search, budget, workloads);
  for (int attempt = 1; attempt < kAttempts && !search.cache.is_exhausted(); ++attempt) {
    if (std::ranges::count(best, 0) + 1 >= std::ssize(best) && std::cmp_equal(-rank(best).first, workloads)) break;
    const Scored found = search.run(search.space.start(), targets, 1);
    if (found.cost() > 0) break;
    const Point other = refine(found.point, targets, search, budget, workloads);
    if (rank(other) < rank(best)) best = other;
  }
  return best;
}

/// Names the conflicts, and gives the closest config without the changes that bring it no closer.
Point settle_for_closest(const Search& search, const Targets& targets, std::size_t budget, Tuning& tuning) {
  tuning.conflicts = search.find_conflicts(targets, budget - budget / 10);
  Point closest = search.closest(targets).point;
  if (tuning.conflicts.empty()) return closest;
  search.cache.allow(budget);
  closest = shrink_closest(closest, search.space, search.cache);
  // Those runs may have refuted a conflict.
  tuning.conflicts = search.find_conflicts(targets, 0);
  return tuning.conflicts.empty() ? search.closest(targets).point : closest;
}

std::vector<Verdict> best_of_each(const Targets& targets, const Search& search, std::vector<Verdict> verdicts) {
  for (const std::size_t target : std::span{targets}.first(verdicts.size())) {
    const TrialRun* trial = search.cache.find(search.closest({target}).point);
    if (trial == nullptr || !trial->refusal.empty()) continue;
    verdicts[target].got = trial->got(target);
    verdicts[target].miss = trial->misses[target];
  }
  return verdicts;
}

std::vector<QueueHarm> payers_of(const Assignments& changes, const Assignments& workload, const Protection& protection,
                                 Runner& runner) {
  const std::vector<TrialRun> trials = runner.run({workload, joined(workload, changes)});
  std::vector<QueueHarm> payers;
  const std::vector<Harm> harms = protection.harms(trials[0], trials[1]);
  for (std::size_t index = 0; index < harms.size(); ++index) {
    if (!harms[index].text.empty()) payers.push_back({protection.queue(index), harms[index]});
  }
  std::ranges::stable_sort(payers, std::greater{}, [](const QueueHarm& payer) {
    return std::pair{!payer.harm.is_allowed, payer.harm.size};
  });
  return payers;
}

void add_trade(const Search& search, const Assignments& workload, const Protection& protection, Runner& runner,
               Tuning& tuning) {
  const auto conflict = std::ranges::find_if(tuning.conflicts, [](const Targets& each) { return each.size() > 1; });
  if (conflict == tuning.conflicts.end()) return;
  tuning.traded = {conflict->front(), conflict->back()};
  for (const Point& point : find_compromises(tuning.traded, search.cache, search.space)) {
    const TrialRun& trial = search.cache.trials().at(point);
    const auto [first, second] = tuning.traded;
    const Assignments changes = search.space.changes(point);
    tuning.trade.push_back({changes,
                            {trial.got(first), trial.got(second)},
                            {trial.misses[first] == 0, trial.misses[second] == 0},
                            payers_of(changes, workload, protection, runner)});
  }
}

}  // namespace

Tuning tune(const Scenario& given, const TuneOptions& options, Runner& runner, const Warn& warn) {
  const StrategyFactory strategy = find_strategy(options.search);
  const Scenario scenario = changed(given, ScenarioChange::of(options.cluster));
  const Evaluation today = evaluate(scenario, {.warn = warn});
  std::vector<Knob> knobs = find_knobs(scenario, warn);
  apply_locks(options.locks, scenario, knobs);
  const Space space{std::move(knobs)};
  const Protection protection{scenario, today.metrics, options.allowed};
  const SearchHints hints = SearchHints::of(scenario, today, protection);
  Targets targets(hints.targets.size());
  std::iota(targets.begin(), targets.end(), 0);

  std::vector<Assignments> workloads{joined(options.cluster, {{kWatchKey, ""}})};
  for (std::size_t number = 0; number < kTrainingWorkloads.back(); ++number)
    workloads.push_back(noisy_workload(options, number));
  TrialCache cache{space, protection, runner, workloads, options.listener, !options.makes_full_reruns};
  Draws draws{options.seed};
  Search search{space, hints, cache, draws, strategy, options.batch};
  if (strategy == make_relay_search) {
    for (const Assignments& settings : hints.openings()) search.openings.push_back(space.with(space.start(), settings));
  }

  Tuning tuning{.before = today.verdicts};
  for (std::size_t queue = 0; queue < protection.size(); ++queue)
    tuning.protected_queues.push_back(protection.queue(queue));
  cache.allow(options.budget - options.budget / 4);
  const Scored found = search.run(space.start(), targets, 1);
  Point answer = found.cost() > 0 ? settle_for_closest(search, targets, options.budget, tuning) : found.point;
  if (const std::string& refusal = cache.find(answer)->refusal; !refusal.empty()) {
    throw InputError{{"--bound"}, "Hadoop would refuse every config that was tried: " + refusal};
  }
  tuning.meets_targets = tuning.conflicts.empty();
  tuning.runs_to_pass = cache.first_pass();
  for (std::size_t round = 0; tuning.meets_targets && round < kTrainingWorkloads.size(); ++round) {
    // Part of the budget is kept for an answer that fails its check.
    const std::size_t left = options.budget - cache.spent();
    const std::size_t budget =
        options.checks == 0 || round + 1 == kTrainingWorkloads.size() ? options.budget : cache.spent() + left / 2;
    if (round > 0 && left == 0) break;
    if (round > 0 || answer != space.start())
      answer = best_of_attempts(answer, targets, search, budget, 1 + kTrainingWorkloads.at(round));
    tuning.check = check_on_unseen_workloads(scenario, space.changes(answer), options, &protection, round, runner);
    tuning.passed = tuning.check.holds(options.hold);
    if (tuning.passed) break;
  }
  if (!tuning.meets_targets) {
    tuning.best = best_of_each(targets, search, today.verdicts);
    add_trade(search, workloads.front(), protection, runner, tuning);
  }
  tuning.runs = cache.spent();
  tuning.changes = space.changes(answer);
  tuning.after = tuning.changes.empty() ? tuning.before : verdicts_of(scenario, tuning.changes, warn);
  if (!tuning.changes.empty()) tuning.payers = payers_of(tuning.changes, workloads.front(), protection, runner);
  return tuning;
}

std::vector<Verdict> verdicts_of(const Scenario& scenario, const Assignments& change, const Warn& warn) {
  return evaluate(changed(scenario, ScenarioChange::of(change)), {.warn = warn}).verdicts;
}

UnseenCheck check_on_unseen_workloads(const Scenario& scenario, const Assignments& changes, const TuneOptions& options,
                                      const Protection* protection, std::size_t round, Runner& runner) {
  std::vector<Assignments> runs;
  for (std::size_t number = 0; number < options.checks; ++number) {
    const Assignments workload = noisy_workload(options, kTrainingWorkloads.back() + round * options.checks + number);
    runs.insert(runs.end(), {workload, joined(workload, changes)});
  }
  const std::vector<TrialRun> trials = runner.run(runs, options.listener);
  UnseenCheck check{.workloads = options.checks,
                    .passes_by_target = std::vector<std::size_t>(scenario.expectations.size())};
  for (std::size_t place = 0; place < trials.size(); place += 2) {
    const TrialRun& after = trials[place + 1];
    check.passes_before += trials[place].passed() ? 1 : 0;
    const bool is_harmless =
        protection == nullptr || std::ranges::all_of(protection->harms(trials[place], after), &Harm::is_allowed);
    check.harmful += is_harmless ? 0 : 1;
    check.passes_after += after.passed() && is_harmless ? 1 : 0;
    for (std::size_t target = 0; target < after.misses.size(); ++target) {
      check.passes_by_target[target] += after.misses[target] == 0 ? 1 : 0;
    }
  }
  return check;
}

}  // namespace fairway
