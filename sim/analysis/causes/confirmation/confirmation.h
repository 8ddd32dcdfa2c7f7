#pragma once

// One run shows what stands in an app's way at each instant. Whether lifting that ends the wait also depends on what
// every other app then does, which only a rerun shows.

#include <vector>

#include "sim/analysis/causes/diagnosis.h"

namespace fairway {

/// Reruns the scenario with each cause of the app's wait lifted in turn, and fills in `Diagnosis::lifted`. If the first
/// cause does clearly less than another, that one takes over its time and its place.
void confirm_first_cause(const Scenario& scenario, const DiagnosisOptions& options, Diagnosis& diagnosis);

}  // namespace fairway
