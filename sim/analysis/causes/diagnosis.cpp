#include "sim/analysis/causes/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/analysis/causes/confirmation/confirmation.h"
#include "sim/analysis/causes/fixes/fix_search.h"
#include "sim/io/text/figures.h"

namespace fairway {
namespace {

/// The app's predecessor that ended last, and so on back.
std::vector<std::uint32_t> chain_before(const Workload& workload, const Metrics& metrics, std::uint32_t app) {
  std::vector<std::uint32_t> chain;
  for (AppSpec spec = workload.app(app); !spec.after.empty() && metrics.apps[app].submitted > spec.submit;
       spec = workload.app(app)) {
    const auto done = [&](std::uint32_t other) {
      return metrics.apps[other].outcome == AppOutcome::kFinished ? metrics.apps[other].ended : kForever;
    };
    app = chain.emplace_back(std::ranges::max(spec.after, {}, done));
  }
  return chain;
}

bool is_late(const Scenario& scenario, const WaitSubject& subject, const AppMetrics& app) {
  return app.missed_deadline || !app.was_submitted() ||
         std::ranges::any_of(scenario.expectations, [&](const Expectation& expectation) {
           return expectation.subject == SubjectKind::kApp && expectation.name == subject.name &&
                  expectation.measure.info->name == "end" && expectation.max &&
                  static_cast<double>(app.done()) > *expectation.max;
         });
}

WaitCause describe_predecessors(const Workload& workload, const Metrics& metrics, std::uint32_t app,
                                const std::vector<std::uint32_t>& chain) {
  const Millis due = workload.submit_time(app);
  const AppMetrics& last = metrics.apps[chain.front()];
  const std::uint32_t slowest =
      std::ranges::max(chain, {}, [&](std::uint32_t other) { return metrics.apps[other].pending; });
  std::string detail =
      fmt::format("it comes after {}, which {}", workload.app(chain.front()).submission.name,
                  last.outcome == AppOutcome::kFinished ? "ended at " + describe_time(last.ended) : "did not finish");
  if (const Millis pending = metrics.apps[slowest].pending; pending > 0) {
    detail += fmt::format("; of the apps before it, {} was pending longest ({})", workload.app(slowest).submission.name,
                          describe_time(pending));
  }
  const Millis ms = std::max<Millis>(0, std::min(metrics.apps[app].submitted, metrics.end) - due);
  return {.cause = Cause::kPredecessor, .ms = ms, .detail = detail, .app = app, .at = due, .longest_ms = ms};
}

}  // namespace

WaitSubject subject_of_app(const Scenario& scenario, std::uint32_t app) {
  return {SubjectKind::kApp, scenario.workload->app(app).submission.name, {app}};
}

Diagnosis diagnose(const Scenario& scenario, const WaitSubject& subject, const DiagnosisOptions& options) {
  const FixTrial first = run_first_trial(scenario, subject, options);
  Diagnosis diagnosis{.subject = subject, .waits = first.waits};
  WaitSubject treated = subject;
  if (diagnosis.is_of_app()) {
    const std::uint32_t app = *subject.apps.begin();
    diagnosis.user = scenario.workload->app(app).submission.user;
    diagnosis.is_late = is_late(scenario, subject, first.metrics.apps[app]);
    if (const std::vector<std::uint32_t> chain = chain_before(*scenario.workload, first.metrics, app); !chain.empty()) {
      diagnosis.predecessor = describe_predecessors(*scenario.workload, first.metrics, app, chain);
      if (diagnosis.blames_predecessors()) treated.apps.insert(chain.begin(), chain.end());
    }
  }
  if (options.confirms_cause) confirm_first_cause(scenario, options, diagnosis);
  if (options.tries_fixes) search_fixes(scenario, treated, first, options, diagnosis);
  return diagnosis;
}

}  // namespace fairway
