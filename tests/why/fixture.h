#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "sim/analysis/causes/diagnosis.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway::testing {

inline Diagnosis ask_why(const Scenario& scenario, std::string_view app, const DiagnosisOptions& options = {}) {
  return diagnose(scenario, subject_of_app(scenario, scenario.workload->find(app).value_or(kNoId)), options);
}

inline Diagnosis ask_why(std::string_view yaml, std::string_view app) { return ask_why(read_scenario_text(yaml), app); }

/// Of the app, with no fixes tried.
inline SubjectWaits waits_of(std::string_view yaml, std::string_view app) {
  return ask_why(read_scenario_text(yaml), app, {.tries_fixes = false}).waits;
}

inline std::string first_cause(const SubjectWaits& waits) {
  return waits.causes.empty() ? "" : std::string{name_of(waits.causes.front().cause)};
}

inline Millis time_on(const SubjectWaits& waits, Cause cause) {
  const auto found = std::ranges::find(waits.causes, cause, &WaitCause::cause);
  return found == waits.causes.end() ? 0 : found->ms;
}

/// The first fix that sets a property of this last name, or null.
inline const Fix* fix_of(const Diagnosis& diagnosis, const std::string& name) {
  for (const Fix& fix : diagnosis.fixes) {
    for (const auto& entry : fix.setting) {
      if (entry.first.ends_with("." + name)) return &fix;
    }
  }
  return nullptr;
}

}  // namespace fairway::testing
