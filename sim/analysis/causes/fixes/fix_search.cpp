#include "sim/analysis/causes/fixes/fix_search.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "scheduler/advice/remedies.h"
#include "scheduler/policies.h"
#include "sim/analysis/experiment/interruption.h"
#include "sim/scenario/change/scenario_change.h"

namespace fairway {
namespace {

constexpr std::size_t kMostCausesTreated = 3;
/// A cause with less than one part in so many of the wait is left alone.
constexpr Millis kSmallestPart = 20;
constexpr std::size_t kMostRerunsInRound = 48;
constexpr std::size_t kMostFollowUps = 2;
constexpr std::size_t kMostFixes = 6;
constexpr int kPruningRounds = 2;

struct Attempt {
  std::size_t remedy = 0;
  Fix fix;
  bool has_run = false;  ///< False for a config that the scheduler would refuse, and for a needless one.
};

std::vector<Setting> each_without_one(const Setting& setting) {
  std::vector<Setting> smaller;
  if (setting.size() < 2) return smaller;
  for (const auto& entry : setting) smaller.emplace_back(setting).erase(entry.first);
  return smaller;
}

/// A fix that leaves no more of the wait than this has ended it.
Millis negligible_part_of(const SubjectWaits& waits) { return waits.waited_ms / 100; }

/// Best first, and each once.
std::vector<Fix> in_order(std::vector<Fix> fixes, const SubjectWaits& before) {
  std::ranges::stable_sort(fixes, std::less{}, [&](const Fix& fix) {
    const Millis left = std::max(fix.waits.waited_ms, negligible_part_of(before));
    return std::tuple{fix.waits.refused, fix.waits.endless,  fix.waits.is_endless() ? 0 : left,
                      -fix.waits.tasks,  fix.setting.size(), fix.payer_count};
  });
  std::set<Setting> seen;
  std::erase_if(fixes, [&](const Fix& fix) { return !seen.insert(fix.setting).second; });
  return fixes;
}

/// Tries remedies for the main causes. Where one lifts its cause only to meet the next, it tries that one's on top.
class FixSearch {
 public:
  FixSearch(const Scenario& scenario, const WaitSubject& subject, const SubjectWaits& waits, const Metrics& metrics,
            const DiagnosisOptions& options)
      : scenario_{scenario}, subject_{subject}, first_{waits}, metrics_{metrics}, options_{options} {}

  std::vector<Fix> run() {
    for (std::size_t rank = 0; rank < std::min(first_.causes.size(), kMostCausesTreated); ++rank) {
      const WaitCause& cause = first_.causes[rank];
      const bool is_lone_app_stuck = first_.apps == 1 && (first_.is_refused() || first_.is_endless());
      if (rank == 0 || (!is_lone_app_stuck && cause.ms >= first_.waited_ms / kSmallestPart)) plan({}, first_, cause);
    }
    rerun();
    for (const Fix& fix : dead_ends()) plan(fix.setting, fix.waits, fix.waits.causes.front());
    rerun();
    std::vector<Fix> fixes = in_order(best_of_each_remedy(), first_);
    fixes.resize(std::min(fixes.size(), kMostFixes));
    for (int round = 0; round < kPruningRounds; ++round) prune(fixes);
    return in_order(std::move(fixes), first_);
  }

  [[nodiscard]] std::size_t reruns() const { return tried_.size(); }

 private:
  [[nodiscard]] Scenario with(const Setting& setting) const { return changed(scenario_, ScenarioChange::of(setting)); }

  void plan(const Setting& base, const SubjectWaits& waits, const WaitCause& cause) {
    const Scenario scenario = with(base);
    for (const Remedy& remedy : remedies_for(scenario, waits, cause, largest_borrower(metrics_, cause.queue))) {
      for (Setting setting : remedy.strengths) {
        setting.insert(base.begin(), base.end());
        add_attempt(std::move(setting));
      }
      ++remedies_;
    }
  }

  void add_attempt(Setting setting) {
    if (is_interrupted() || attempts_.size() - done_ >= kMostRerunsInRound) return;
    if (tried_.try_emplace(setting, attempts_.size()).second)
      attempts_.push_back({remedies_, {.setting = std::move(setting)}});
  }

  /// Takes from each fix one property that it does as well without.
  void prune(std::vector<Fix>& fixes) {
    for (const Fix& fix : fixes) {
      for (Setting& smaller : each_without_one(fix.setting)) add_attempt(std::move(smaller));
    }
    rerun();
    for (Fix& fix : fixes) {
      for (const Setting& smaller : each_without_one(fix.setting)) {
        const auto entry = tried_.find(smaller);
        if (entry == tried_.end()) continue;
        const Attempt& attempt = attempts_[entry->second];
        if (!helps(attempt) || is_better(fix.waits, attempt.fix.waits)) continue;
        fix = attempt.fix;
        break;
      }
    }
  }

  void rerun() {
    const std::size_t first = std::exchange(done_, attempts_.size());
    const std::span<Attempt> round = std::span{attempts_}.subspan(first);
    share_runs(round);
    std::vector<std::atomic<bool>> is_needless(round.size());
    const auto work = [&](std::size_t place) {
      if (!is_needless[place] || options_.makes_full_reruns) make(round[place]);
      if (round[place].remedy == remedies_ || !is_enough(round[place])) return;
      for (std::size_t next = place + 1; next < round.size() && round[next].remedy == round[place].remedy; ++next) {
        is_needless[next] = true;
      }
    };
    for_each_in_parallel(round.size(), options_.jobs, work, [&](std::size_t done, std::size_t all) {
      if (options_.progress) options_.progress(first + done, first + all);
    });
    // Another thread may have made it before that was known, which must not change the answer.
    for (std::size_t place = 0; place < round.size(); ++place) {
      if (!is_needless[place]) continue;
      round[place].has_run = false;
      tried_.erase(round[place].fix.setting);
    }
  }

  void share_runs(std::span<Attempt> round) const {
    std::vector<Setting> settings;
    for (const Attempt& attempt : round) settings.push_back(attempt.fix.setting);
    auto attempt = round.begin();
    for (std::optional<SubjectWaits>& waits : share_timed_trials(scenario_, settings, subject_, options_, &first_)) {
      attempt->has_run = waits.has_value();
      (attempt++)->fix.waits = std::move(waits).value_or(SubjectWaits{});
    }
  }

  void make(Attempt& attempt) const {
    if (attempt.has_run || is_interrupted()) return;
    try {
      attempt.fix.waits = run_timed_trial(with(attempt.fix.setting), subject_, options_, &first_);
      attempt.has_run = true;
    } catch (const InputError&) {
      attempt.has_run = false;
    }
  }

  [[nodiscard]] bool helps(const Attempt& attempt) const {
    return attempt.has_run && is_better(attempt.fix.waits, first_);
  }

  [[nodiscard]] bool is_enough(const Attempt& attempt) const {
    const SubjectWaits& waits = attempt.fix.waits;
    return helps(attempt) && waits.refused == 0 && !waits.is_endless() && waits.waited_ms <= negligible_part_of(first_);
  }

  /// The strongest form of each remedy that did not help.
  [[nodiscard]] std::vector<Fix> failed_remedies() const {
    std::vector<Fix> fixes;
    for (std::size_t remedy = 0; remedy < remedies_; ++remedy) {
      const Attempt* strongest = nullptr;
      bool has_helped = false;
      for (const Attempt& attempt : attempts_) {
        if (attempt.remedy != remedy || !attempt.has_run) continue;
        has_helped = has_helped || helps(attempt);
        strongest = &attempt;
      }
      if (strongest != nullptr && !has_helped) fixes.push_back({.setting = strongest->fix.setting});
    }
    return fixes;
  }

  /// The first few of those that met another limit, which takes a rerun with its causes to tell.
  [[nodiscard]] std::vector<Fix> dead_ends() const {
    std::vector<Fix> failed = failed_remedies();
    std::vector<Fix> fixes;
    for (std::span<Fix> rest{failed}; !rest.empty() && fixes.size() < kMostFollowUps && !is_interrupted();) {
      const std::span<Fix> next = rest.first(std::min(rest.size(), kMostFollowUps - fixes.size()));
      for_each_in_parallel(next.size(), options_.jobs, [&](std::size_t place) {
        next[place].waits = run_quick_trial(with(next[place].setting), subject_, options_);
      });
      std::ranges::copy_if(next, std::back_inserter(fixes),
                           [&](const Fix& fix) { return meets_other_limit(fix.waits); });
      rest = rest.subspan(next.size());
    }
    return fixes;
  }

  [[nodiscard]] bool meets_other_limit(const SubjectWaits& waits) const {
    if (waits.causes.empty() || waits.refused > first_.refused) return false;
    const WaitCause& before = first_.causes.front();
    const WaitCause& after = waits.causes.front();
    return after.cause != before.cause || after.limiting_queue != before.limiting_queue;
  }

  /// A stronger form is preferred only where it does clearly better.
  [[nodiscard]] std::vector<Fix> best_of_each_remedy() const {
    std::vector<Fix> fixes;
    std::size_t remedy = remedies_;
    for (const Attempt& attempt : attempts_) {
      if (!helps(attempt)) continue;
      if (std::exchange(remedy, attempt.remedy) != attempt.remedy) {
        fixes.push_back(attempt.fix);
      } else if (is_better(attempt.fix.waits, fixes.back().waits)) {
        fixes.back() = attempt.fix;
      }
    }
    return fixes;
  }

  const Scenario& scenario_;
  const WaitSubject& subject_;
  const SubjectWaits& first_;
  const Metrics& metrics_;
  const DiagnosisOptions& options_;
  std::vector<Attempt> attempts_;  ///< Those of one remedy are neighbours, mildest first. Pruned ones are of none.
  std::map<Setting, std::size_t> tried_;  ///< With its place in `attempts_`.
  std::size_t remedies_ = 0;
  std::size_t done_ = 0;
};

}  // namespace

std::vector<Remedy> remedies_for(const Scenario& scenario, const SubjectWaits& waits, const WaitCause& cause,
                                 const std::string& borrower) {
  const PolicyDescription& policy = policy_named(scenario.policy);
  const ConfigView config{scenario.properties, policy.own_settings};
  const AppSpec app = scenario.workload->app(cause.app);
  BlockedApp blocked{.config = config,
                     .release = scenario.release,
                     .types = scenario.types,
                     .queues = waits.queues,
                     .partitions = waits.partitions,
                     .placement = scenario.placement,
                     .submission = app.submission,
                     .queue = cause.queue,
                     .cause = cause.cause,
                     .is_refusal = cause.is_refusal,
                     .request = app.submission.master.value_or(Request{}),
                     .limiting_queue = cause.limiting_queue,
                     .rival_queue = cause.rival_queue.empty() ? borrower : cause.rival_queue};
  for (const StageSpec& stage : app.stages) blocked.stages.push_back(stage.request);
  if (cause.stage != kMasterStage && cause.stage < std::ssize(app.stages))
    blocked.request = app.stages[cause.stage].request;
  return remedies_of(policy, blocked);
}

void search_fixes(const Scenario& scenario, const WaitSubject& treated, const FixTrial& first,
                  const DiagnosisOptions& options, Diagnosis& diagnosis) {
  const bool treats_chain = treated.apps.size() > 1;
  SubjectWaits waits = treats_chain ? run_quick_trial(scenario, treated, options) : first.waits;
  if (waits.causes.empty()) return;
  // Both are treated where reruns have put another cause in the place of the one that was seen.
  if (!treats_chain && diagnosis.overruled)
    waits.causes.insert(waits.causes.begin() + 1, diagnosis.waits.causes.front());
  FixSearch search{scenario, treated, waits, first.metrics, options};
  std::vector<Fix> fixes = search.run();
  diagnosis.reruns = search.reruns();

  // Only the fixes that are shown are run to the end, for their price.
  for_each_in_parallel(fixes.size(), options.jobs, [&](std::size_t place) {
    Fix& fix = fixes[place];
    const FixTrial trial =
        run_whole_trial(changed(scenario, ScenarioChange::of(fix.setting)), diagnosis.subject, options);
    name_payers(fix, *scenario.workload, treated, first.metrics, trial.metrics);
    fix.waits = trial.waits;
  });
  if (treats_chain) {
    std::erase_if(fixes, [&](const Fix& fix) { return fix.waits.ended >= first.waits.ended; });
    std::ranges::stable_sort(fixes, {}, [](const Fix& fix) { return fix.waits.ended; });
  }
  diagnosis.fixes = treats_chain ? std::move(fixes) : in_order(std::move(fixes), first.waits);
}

}  // namespace fairway
