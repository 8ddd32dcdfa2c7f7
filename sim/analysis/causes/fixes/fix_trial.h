#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/analysis/causes/diagnosis.h"
#include "sim/scenario/measures/metrics.h"

namespace fairway {

/// A run in which the subject is followed, and every app is measured.
struct FixTrial {
  SubjectWaits waits;
  Metrics metrics;
};

/// With every cause, in words.
FixTrial run_first_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options);

// Of a rerun only the main cause is wanted, so these two have no words, and begin to sample sooner.

FixTrial run_whole_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options);
/// The subject's waits alone.
SubjectWaits run_quick_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options);

/// Only the figures that `is_better` compares, since the causes are most of the cost. Given waits `to_beat`, it may end
/// once the subject cannot be better off, and then tells only that.
SubjectWaits run_timed_trial(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options,
                             const SubjectWaits* to_beat = nullptr);
/// The timed trials of those settings that can share a run.
std::vector<std::optional<SubjectWaits>> share_timed_trials(const Scenario& scenario, std::span<const Setting> settings,
                                                            const WaitSubject& subject, const DiagnosisOptions& options,
                                                            const SubjectWaits* to_beat = nullptr);

/// Whether the subject is clearly better off: less refused or stuck, waiting less, or further on after the same wait.
bool is_better(const SubjectWaits& after, const SubjectWaits& before);

/// Fills in who, outside the subject, loses between the two runs.
void name_payers(Fix& fix, const Workload& workload, const WaitSubject& subject, const Metrics& before,
                 const Metrics& after);

/// The leaf, other than `own`, whose peak was furthest above its guarantee; empty if none was.
std::string largest_borrower(const Metrics& metrics, const std::string& own);

}  // namespace fairway
