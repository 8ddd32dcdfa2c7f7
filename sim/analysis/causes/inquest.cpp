#include "sim/analysis/causes/inquest.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include "sim/analysis/causes/remedies.h"
#include "sim/analysis/causes/trial.h"
#include "sim/analysis/experiment/parallel.h"

namespace fairway {
namespace {

constexpr std::size_t kMostCausesTreated = 3;
/// A cause with less than one part in so many of the wait is left alone.
constexpr Millis kSmallestPart = 20;
constexpr std::size_t kMostRerunsInRound = 32;
constexpr std::size_t kMostFollowUps = 2;
constexpr int kPruningRounds = 2;

struct Attempt {
  std::size_t remedy = 0;
  Fix fix;
  bool has_run = false;  ///< False for a config that Hadoop would refuse.
};

std::vector<Setting> each_without_one(const Setting& setting) {
  std::vector<Setting> smaller;
  if (setting.size() < 2) return smaller;
  for (const auto& entry : setting) smaller.emplace_back(setting).erase(entry.first);
  return smaller;
}

/// Best first, and each once.
std::vector<Fix> in_order(std::vector<Fix> fixes) {
  std::ranges::stable_sort(fixes, std::less{}, [](const Fix& fix) {
    return std::tuple{fix.waits.is_endless() ? kForever : fix.waits.waited_ms, -fix.waits.tasks, fix.setting.size(),
                      fix.payer_count};
  });
  std::set<Setting> seen;
  std::vector<Fix> distinct;
  for (Fix& fix : fixes) {
    if (seen.insert(fix.setting).second) distinct.push_back(std::move(fix));
  }
  return distinct;
}

/// Tries remedies for the main causes. Where one lifts its cause only to meet the next, it tries that one's on top.
class FixSearch {
 public:
  FixSearch(const Scenario& scenario, std::uint32_t app, const Trial& first, const InquestOptions& options)
      : scenario_{scenario}, index_{app}, app_{scenario.workload->app(app)}, first_{first}, options_{options} {}

  std::vector<Fix> run() {
    const AppWaits& waits = first_.waits;
    for (std::size_t rank = 0; rank < std::min(waits.causes.size(), kMostCausesTreated); ++rank) {
      const WaitCause& cause = waits.causes[rank];
      const bool matters = !waits.is_refused() && !waits.is_endless() && cause.ms >= waits.waited_ms / kSmallestPart;
      if (rank == 0 || matters) plan({}, waits, cause);
    }
    rerun();
    for (const Fix& fix : dead_ends()) plan(fix.setting, fix.waits, fix.waits.causes.front());
    rerun();
    std::vector<Fix> fixes = best_of_each_remedy();
    for (int round = 0; round < kPruningRounds; ++round) prune(fixes);
    return in_order(std::move(fixes));
  }

  [[nodiscard]] std::size_t reruns() const { return attempts_.size(); }

 private:
  void plan(const Setting& base, const AppWaits& waits, const WaitCause& cause) {
    const Scenario scenario = with_setting(scenario_, base);
    const Complaint complaint{scenario, app_, waits, cause, largest_borrower(first_)};
    const ConfigView keys{scenario.properties};
    for (const Remedy& remedy : cause.is_refusal ? remedies_for_refusal(complaint) : remedies_for_wait(complaint)) {
      for (const Setting& strength : remedy) {
        Setting setting = keys.changes_in(strength);
        if (setting.empty()) continue;
        setting.insert(base.begin(), base.end());
        add_attempt(std::move(setting));
      }
      ++remedies_;
    }
  }

  void add_attempt(Setting setting) {
    if (attempts_.size() - done_ < kMostRerunsInRound && tried_.try_emplace(setting, attempts_.size()).second) {
      attempts_.push_back({remedies_, {.setting = std::move(setting)}});
    }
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
    const std::size_t first = done_;
    std::mutex mutex;
    for_each_in_parallel(attempts_.size() - first, options_.jobs, [&](std::size_t offset) {
      make(attempts_[first + offset]);
      const std::lock_guard lock{mutex};
      ++done_;
      if (options_.progress) options_.progress(done_, attempts_.size());
    });
  }

  void make(Attempt& attempt) const {
    try {
      Trial trial = run_trial(with_setting(scenario_, attempt.fix.setting), index_, options_.every_heartbeat,
                              [](const Diagnostic&) {});
      name_payers(attempt.fix, *scenario_.workload, index_, first_.metrics, trial.metrics);
      attempt.fix.waits = std::move(trial.waits);
      attempt.has_run = true;
    } catch (const InputError&) {
      attempt.has_run = false;
    }
  }

  [[nodiscard]] bool helps(const Attempt& attempt) const {
    return attempt.has_run && is_better(attempt.fix.waits, first_.waits);
  }

  /// Of each remedy that did not help, the strongest form that met another limit.
  [[nodiscard]] std::vector<Fix> dead_ends() const {
    std::vector<Fix> fixes;
    for (std::size_t remedy = 0; remedy < remedies_ && fixes.size() < kMostFollowUps; ++remedy) {
      const Attempt* strongest = nullptr;
      bool has_helped = false;
      for (const Attempt& attempt : attempts_) {
        if (attempt.remedy != remedy) continue;
        has_helped = has_helped || helps(attempt);
        if (meets_other_limit(attempt.fix.waits)) strongest = &attempt;
      }
      if (strongest != nullptr && !has_helped) fixes.push_back(strongest->fix);
    }
    return fixes;
  }

  [[nodiscard]] bool meets_other_limit(const AppWaits& waits) const {
    if (waits.causes.empty() || (waits.is_refused() && !first_.waits.is_refused())) return false;
    const WaitCause& before = first_.waits.causes.front();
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
  std::uint32_t index_;
  AppSpec app_;
  const Trial& first_;
  const InquestOptions& options_;
  std::vector<Attempt> attempts_;         ///< Those of one remedy are neighbours.
  std::map<Setting, std::size_t> tried_;  ///< With its place in `attempts_`.
  std::size_t remedies_ = 0;
  std::size_t done_ = 0;
};

}  // namespace

Inquest hold_inquest(const Scenario& scenario, std::uint32_t app, const InquestOptions& options) {
  const Submission submission = scenario.workload->app(app).submission;
  const Trial first = run_trial(scenario, app, options.every_heartbeat, options.warn);
  Inquest inquest{submission.name, submission.user, first.waits};
  if (!options.tries_fixes || first.waits.causes.empty()) return inquest;
  FixSearch search{scenario, app, first, options};
  inquest.fixes = search.run();
  inquest.reruns = search.reruns();
  return inquest;
}

}  // namespace fairway
