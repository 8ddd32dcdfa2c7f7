#pragma once

#include "scheduler/cluster/remedy.h"
#include "sim/analysis/causes/fixes/fix_trial.h"

namespace fairway {

/// The policy's guesses at what might lift one cause of the waits. `borrower` stands in where no rival is known.
std::vector<Remedy> remedies_for(const Scenario& scenario, const SubjectWaits& waits, const WaitCause& cause,
                                 const std::string& borrower);

/// Fills in the diagnosis's fixes. `treated` is its subject, or that app with the predecessors that made it late.
void search_fixes(const Scenario& scenario, const WaitSubject& treated, const FixTrial& first,
                  const DiagnosisOptions& options, Diagnosis& diagnosis);

}  // namespace fairway
