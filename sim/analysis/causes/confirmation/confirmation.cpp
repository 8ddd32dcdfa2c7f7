#include "sim/analysis/causes/confirmation/confirmation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/analysis/causes/confirmation/liftings.h"
#include "sim/analysis/causes/fixes/fix_trial.h"
#include "sim/analysis/causes/what_if/reliefs.h"
#include "sim/analysis/experiment/interruption.h"
#include "sim/io/text/figures.h"

namespace fairway {
namespace {

/// A shorter wait is not worth the reruns.
constexpr Millis kLongWait = 60'000;
/// A cause stands while lifting it saves this part of what the best lifting does.
constexpr double kNearlyAsMuch = 0.9;
/// A lifting that saves less than this part of the wait does not end it.
constexpr double kLeastSaving = 0.1;

/// In the order in which they are named where several would do.
constexpr std::array kLiftedCauses{Cause::kAmLimit,       Cause::kMaxParallelApps, Cause::kUserLimit,
                                   Cause::kQueueMaximum,  Cause::kBorrowed,        Cause::kOrder,
                                   Cause::kFragmentation, Cause::kHeartbeat};

/// The liftings that take a cause away. None for one that only the policy can judge.
std::vector<Cause> liftings_of(Cause cause) {
  if (cause == Cause::kUserAmLimit) return {Cause::kAmLimit, Cause::kUserLimit};
  if (cause == Cause::kReservation) return {Cause::kOrder, Cause::kFragmentation};
  const bool is_lifted = cause == Cause::kClusterFull || std::ranges::count(kLiftedCauses, cause) > 0;
  return is_lifted ? std::vector{cause} : std::vector<Cause>{};
}

bool is_limit(Cause cause) {
  return is_limit_on_admission(cause) || cause == Cause::kUserLimit || cause == Cause::kQueueMaximum;
}

std::optional<SubjectWaits> if_finished(SubjectWaits waits) {
  return waits.finished > 0 ? std::optional{std::move(waits)} : std::nullopt;
}

class Confirmation {
 public:
  Confirmation(const Scenario& scenario, const DiagnosisOptions& options, Diagnosis& diagnosis)
      : scenario_{scenario},
        options_{options},
        diagnosis_{diagnosis},
        waits_{diagnosis.waits},
        liftings_{scenario, *diagnosis.subject.apps.begin(), waits_} {}

  void run() {
    lift_each();
    const std::optional<Millis> own = saving_of(waits_.causes.front().cause);
    if (!own || diagnosis_.lifted.empty() || is_interrupted()) return;
    const Millis most = saving(std::ranges::min(diagnosis_.lifted, {}, &LiftedWait::waited_ms));
    const auto is_near_best = [&](Millis ms) {
      return static_cast<double>(ms) >= kNearlyAsMuch * static_cast<double>(most);
    };
    if (*own > 0 && is_near_best(*own)) return;
    if (ends_wait(most)) {
      name_first(
          *std::ranges::find_if(diagnosis_.lifted, [&](const LiftedWait& each) { return is_near_best(saving(each)); }));
    } else if (waits_.causes.front().cause != Cause::kClusterFull) {
      try_more_nodes();
    }
  }

 private:
  [[nodiscard]] Millis saving(const LiftedWait& lifted) const { return waits_.waited_ms - lifted.waited_ms; }
  [[nodiscard]] bool ends_wait(Millis saving) const {
    return static_cast<double>(saving) >= kLeastSaving * static_cast<double>(waits_.waited_ms);
  }

  /// Nothing if the scheduler refuses the lifting, or if the app no longer finishes.
  template <class Lift>
  [[nodiscard]] std::optional<SubjectWaits> rerun(Lift lift) const {
    try {
      const std::optional<Scenario> lifted = is_interrupted() ? std::nullopt : lift();
      if (!lifted) return {};
      return if_finished(run_timed_trial(*lifted, diagnosis_.subject, options_));
    } catch (const InputError&) {
      return {};
    }
  }

  /// By cause, for the limits whose liftings can share a run.
  [[nodiscard]] std::map<Cause, SubjectWaits> lift_limits_together() const {
    std::vector<Cause> causes;
    std::vector<Setting> settings;
    for (const Cause cause : kLiftedCauses) {
      Setting setting = liftings_.lifting_limit(cause);
      if (setting.empty()) continue;
      causes.push_back(cause);
      settings.push_back(std::move(setting));
    }
    std::map<Cause, SubjectWaits> reruns;
    auto cause = causes.begin();
    for (const auto& waits : share_timed_trials(scenario_, settings, diagnosis_.subject, options_)) {
      if (waits) reruns[*cause] = *waits;
      ++cause;
    }
    return reruns;
  }

  void lift_each() {
    const std::map<Cause, SubjectWaits> shared = lift_limits_together();
    std::array<std::optional<SubjectWaits>, kLiftedCauses.size()> reruns;
    const auto lift = [&](std::size_t place) {
      // Only a queue that is under its guarantee has lent any room.
      const Cause cause = kLiftedCauses[place];
      const bool applies = cause != Cause::kBorrowed || waits_.causes.front().cause == cause ||
                           2 * waits_.under_guarantee_ms > waits_.waited_ms;
      if (const auto known = shared.find(cause); known != shared.end()) {
        reruns[place] = if_finished(known->second);
      } else if (applies) {
        reruns[place] = rerun([&] { return liftings_.without(cause); });
      }
      if (reruns[place] && still_binds(cause, *reruns[place])) reruns[place].reset();
    };
    for_each_in_parallel(reruns.size(), options_.jobs, lift, options_.progress);
    for (std::size_t place = 0; place < reruns.size(); ++place) {
      if (const auto& waits = reruns[place]) diagnosis_.lifted.push_back({kLiftedCauses[place], waits->waited_ms});
    }
  }

  /// A limit that held the app, and still does, was not lifted: a `set` event, say, has put it back.
  [[nodiscard]] bool still_binds(Cause cause, const SubjectWaits& timed) const {
    const bool has_held = std::ranges::count(waits_.causes, cause, &WaitCause::cause) > 0;
    if (!is_limit(cause) || !has_held || timed.waited_ms < waits_.waited_ms) return false;
    const std::optional<Scenario> lifted = liftings_.without(cause);
    const SubjectWaits waits = lifted ? run_quick_trial(*lifted, diagnosis_.subject, options_) : SubjectWaits{};
    return !waits.causes.empty() && waits.causes.front().cause == cause;
  }

  /// Nothing if the cause could not be lifted.
  [[nodiscard]] std::optional<Millis> saving_of(Cause cause) const {
    if (cause == Cause::kClusterFull) return 0;
    const std::vector<Cause> own = liftings_of(cause);
    std::optional<Millis> most;
    for (const LiftedWait& lifted : diagnosis_.lifted) {
      if (std::ranges::count(own, lifted.cause) > 0) most = std::max(most.value_or(0), saving(lifted));
    }
    return most;
  }

  void try_more_nodes() {
    const std::optional<SubjectWaits> unlimited = rerun([&] { return liftings_.without_any_limit(); });
    if (unlimited && ends_wait(waits_.waited_ms - unlimited->waited_ms)) return;
    const std::optional<SubjectWaits> larger = rerun([&] { return liftings_.without(Cause::kClusterFull); });
    if (!larger || !ends_wait(waits_.waited_ms - larger->waited_ms)) return;
    name_first(diagnosis_.lifted.emplace_back(LiftedWait{Cause::kClusterFull, larger->waited_ms}));
  }

  void name_first(const LiftedWait& best) {
    std::vector<WaitCause>& causes = waits_.causes;
    WaitCause& first = causes.front();
    diagnosis_.overruled = first;
    first.detail =
        fmt::format("{}, it is pending {}; it seemed held by {}, whose lifting does less: {}",
                    describe_lifting(best.cause), describe_time(best.waited_ms), name_of(first.cause), first.detail);
    if (const auto known = std::ranges::find(causes, best.cause, &WaitCause::cause); known != causes.end()) {
      first.ms += known->ms;
      causes.erase(known);
    }
    first.cause = best.cause;
    first.longest_ms = first.ms;
    first.limiting_queue = best.cause == Cause::kMaxParallelApps ? first.queue : "";
  }

  const Scenario& scenario_;
  const DiagnosisOptions& options_;
  Diagnosis& diagnosis_;
  SubjectWaits& waits_;
  Liftings liftings_;
};

}  // namespace

void confirm_first_cause(const Scenario& scenario, const DiagnosisOptions& options, Diagnosis& diagnosis) {
  const SubjectWaits& waits = diagnosis.waits;
  // Only the pending time of an app that finishes tells two runs apart.
  if (!diagnosis.is_of_app() || waits.finished == 0 || waits.waited_ms < kLongWait || diagnosis.blames_predecessors())
    return;
  if (!liftings_of(waits.causes.front().cause).empty()) Confirmation{scenario, options, diagnosis}.run();
}

}  // namespace fairway
