#pragma once

// Why an app, a queue or a user waits, and what a rerun shows to help.

#include <cstdint>
#include <string>
#include <vector>

#include "scheduler/config/settings/keys.h"
#include "sim/analysis/causes/subject_waits.h"
#include "sim/analysis/experiment/parallel.h"
#include "sim/analysis/experiment/shared_trials.h"

namespace fairway {

/// Another app that a fix leaves worse off. A wait without end is `kForever`.
struct Payer {
  std::string app;
  std::string queue;
  Millis waited_before_ms = 0;
  Millis waited_ms = 0;
  std::int64_t more_preemptions = 0;
  Millis more_lost_work_ms = 0;
  Millis later_end_ms = 0;
  bool is_refused = false;
  bool never_starts = false;
  bool never_finishes = false;
};

/// A change that a rerun has shown to help.
struct Fix {
  Setting setting;
  SubjectWaits waits;         ///< In the rerun.
  std::vector<Payer> payers;  ///< The few that lose most.
  std::int64_t payer_count = 0;
};

/// How long an app is pending in a rerun with one cause lifted.
struct LiftedWait {
  Cause cause = Cause::kClusterFull;
  Millis waited_ms = 0;
};

struct Diagnosis {
  WaitSubject subject;
  std::string user;  ///< Of an app.
  SubjectWaits waits;
  /// How long an app was not submitted for the sake of others. It lies outside `waited_ms`.
  std::optional<WaitCause> predecessor;
  bool is_late = false;  ///< That app misses its deadline or an expected end, or is never submitted.
  /// The first cause as one run shows it, if reruns have put another in its place.
  std::optional<WaitCause> overruled;
  std::vector<LiftedWait> lifted;
  std::vector<Fix> fixes;  ///< Best first.
  std::size_t reruns = 0;

  [[nodiscard]] bool is_of_app() const { return subject.kind == SubjectKind::kApp; }
  /// Whether its predecessors cost it more than all its own waiting.
  [[nodiscard]] bool blames_predecessors() const {
    return is_late && predecessor &&
           (waits.apps == 0 || (!waits.is_endless() && !waits.is_refused() && predecessor->ms > waits.waited_ms));
  }
  /// Those of the waits and, for a late app, its predecessors.
  [[nodiscard]] std::vector<WaitCause> causes() const {
    std::vector<WaitCause> all = waits.causes;
    if (!is_late || !predecessor) return all;
    auto place = all.begin();
    while (place != all.end() && (place->is_refusal || place->is_endless || place->ms >= predecessor->ms)) ++place;
    all.insert(place, *predecessor);
    return all;
  }
};

struct DiagnosisOptions {
  bool tries_fixes = true;
  bool every_heartbeat = false;
  int jobs = 0;
  Warn warn = [](const Diagnostic&) {};  ///< Hears the first run only.
  Progress progress;
  bool makes_full_reruns = false;  ///< Even where less would tell. The answer is the same.
  bool confirms_cause = true;      ///< Of an app, by reruns: see confirmation.h.
  Sharing sharing;
};

/// Throws `InputError` for a config that cannot start.
Diagnosis diagnose(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options = {});

/// The app with this index.
WaitSubject subject_of_app(const Scenario& scenario, std::uint32_t app);

}  // namespace fairway
