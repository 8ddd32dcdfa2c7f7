#include "sim/analysis/tune/sizing.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace fairway {
namespace {

constexpr std::int64_t kMostGrowth = 64;

class SizeSearch {
 public:
  SizeSearch(const std::string& group, const TuneOptions& options, Runner& runner)
      : key_{std::string{ScenarioChange::kNodesPrefix} + group}, options_{options}, runner_{runner} {}

  [[nodiscard]] Assignments with(std::int64_t nodes) const { return {{key_, std::to_string(nodes)}}; }
  [[nodiscard]] const std::map<std::int64_t, TrialRun>& trials() const { return trials_; }
  [[nodiscard]] std::optional<std::int64_t> fewest() const {
    const auto found = std::ranges::find_if(trials_, [](const auto& entry) { return entry.second.passed(); });
    return found == trials_.end() ? std::nullopt : std::optional{found->first};
  }

  void run(std::int64_t today) {
    const std::int64_t most = std::min(today * kMostGrowth, ScenarioChange::kMostNodes);
    for (std::int64_t nodes = today; nodes <= most && !fewest(); nodes *= 2) try_counts({nodes});
    while (const std::optional<std::int64_t> passing = fewest()) {
      const auto place = trials_.find(*passing);
      const std::int64_t missing = place == trials_.begin() ? -1 : std::prev(place)->first;
      if (!try_counts({missing + (*passing - missing + 1) / 2})) break;
    }
    while (try_counts(untried(most))) {
    }
  }

 private:
  /// Down from the fewest that pass, where another is likeliest; while none does, up from nothing.
  [[nodiscard]] std::vector<std::int64_t> untried(std::int64_t most) const {
    const std::optional<std::int64_t> passing = fewest();
    std::vector<std::int64_t> counts;
    for (std::int64_t step = 0; step <= passing.value_or(most) && counts.size() < options_.batch; ++step) {
      const std::int64_t nodes = passing ? *passing - step : step;
      if (!trials_.contains(nodes)) counts.push_back(nodes);
    }
    return counts;
  }

  /// False if nothing new was run.
  bool try_counts(std::vector<std::int64_t> counts) {
    std::erase_if(counts, [&](std::int64_t nodes) { return trials_.contains(nodes); });
    counts.resize(std::min(counts.size(), options_.budget - trials_.size()));
    std::vector<Assignments> changes;
    changes.reserve(counts.size());
    for (const std::int64_t nodes : counts) changes.push_back(with(nodes));
    std::vector<TrialRun> trials = runner_.run(changes, options_.listener);
    for (std::size_t place = 0; place < counts.size(); ++place) trials_[counts[place]] = std::move(trials[place]);
    return !counts.empty();
  }

  std::string key_;
  const TuneOptions& options_;
  Runner& runner_;
  std::map<std::int64_t, TrialRun> trials_;
};

double total_miss(const std::pair<const std::int64_t, TrialRun>& entry) {
  const TrialRun& trial = entry.second;
  return trial.refusal.empty() ? std::accumulate(trial.misses.begin(), trial.misses.end(), 0.0) : HUGE_VAL;
}

/// Bisects for the fewest nodes, below `above`, on which a short search finds a config that holds.
std::optional<std::pair<std::int64_t, Tuning>> fewest_when_tuned(const Scenario& scenario, const SizeSearch& search,
                                                                 std::int64_t above, TuneOptions options,
                                                                 Runner& runner) {
  std::optional<std::pair<std::int64_t, Tuning>> fewest;
  for (std::int64_t failing = 0; above - failing > 1;) {
    // A saving of less than a twentieth is not worth a search, and most configs allow none.
    const std::int64_t nodes = fewest ? failing + (above - failing) / 2 : above - std::max<std::int64_t>(1, above / 20);
    options.cluster = search.with(nodes);
    Tuning tuning;
    try {
      tuning = tune(scenario, options, runner, [](const Diagnostic&) {});
    } catch (const InputError&) {
      // So few nodes cannot run the config.
    }
    if (!tuning.passed && !fewest) break;
    (tuning.passed ? above : failing) = nodes;
    if (tuning.passed) fewest.emplace(nodes, std::move(tuning));
  }
  return fewest;
}

}  // namespace

Sizing find_size(const Scenario& scenario, const std::string& group, bool tunes, const TuneOptions& options,
                 Runner& runner, const Warn& warn) {
  Sizing sizing{group, nodes_in_group(scenario, group, "--size")};
  Tuning& tuning = sizing.tuning;
  tuning.before = verdicts_of(scenario, {}, warn);
  SizeSearch search{group, options, runner};
  search.run(sizing.today);

  const auto answer = std::ranges::min_element(search.trials(), {}, total_miss);
  sizing.nodes = answer->first;
  sizing.most_tried = search.trials().rbegin()->first;
  sizing.is_proven = std::distance(search.trials().begin(), answer) == sizing.nodes;
  tuning.meets_targets = answer->second.passed();
  tuning.runs = search.trials().size();
  // The fewest that pass once lie at the very edge.
  constexpr std::size_t kMostRounds = 8;
  for (std::size_t round = 0; tuning.meets_targets && !tuning.passed && round < kMostRounds; ++round) {
    if (round > 0) sizing.nodes += std::max<std::int64_t>(1, sizing.nodes / 20);
    tuning.check = check_on_unseen_workloads(scenario, search.with(sizing.nodes), options, nullptr, round, runner);
    tuning.passed = tuning.check.holds(options.hold) && runner.run({search.with(sizing.nodes)}).front().passed();
    sizing.is_proven = sizing.is_proven && round == 0;
  }
  tuning.changes = search.with(sizing.nodes);
  tuning.after = verdicts_of(scenario, tuning.changes, warn);

  TuneOptions shorter = options;
  shorter.budget = std::min<std::size_t>(options.budget, tunes ? options.budget / 5 + 40 : 60);
  auto tuned = fewest_when_tuned(scenario, search, tuning.passed ? sizing.nodes : sizing.today + 1, shorter, runner);
  if (!tuned || tuned->second.changes.empty()) return sizing;
  if (!tunes) {
    sizing.tuned_nodes = tuned->first;
    sizing.tuned_settings = tuned->second.changes;
    return sizing;
  }
  tuned->second.before = std::move(tuning.before);
  tuning = std::move(tuned->second);
  tuning.changes.merge(search.with(tuned->first));
  sizing.nodes = tuned->first;
  sizing.is_proven = false;
  return sizing;
}

}  // namespace fairway
