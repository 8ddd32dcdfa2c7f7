#include "sim/report/run/scenario_outcome.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"

namespace fairway {
namespace {

void print_outcome(std::ostream& out, const ScenarioOutcome& outcome) {
  const std::string file = printable(outcome.file);
  if (outcome.error) {
    out << "ERROR   " << file << ": could not be run\n";
    return;
  }
  const std::size_t all = outcome.checks.size();
  const std::size_t failures = outcome.failures();
  out << fmt::format("{:<8}{}: {}{}\n", failures == 0 ? "ok" : "FAILED", file,
                     all == 0 ? "no expectations" : fmt::format("{} of {} met", all - failures, all),
                     outcome.is_stuck ? "; the run ends stuck" : "");
  for (const ScenarioOutcome::Check& check : outcome.checks) {
    if (check.passed) continue;
    out << printable(fmt::format("          line {}: {}: {}", check.line, check.text.title, check.text.comparison()))
        << '\n';
  }
}

}  // namespace

ScenarioOutcome ScenarioOutcome::of(const Scenario& scenario, const Evaluation& evaluation) {
  ScenarioOutcome outcome{
      .file = scenario.file,
      .is_stuck = evaluation.result.ending == Ending::kStuck || evaluation.result.stuck_since < kForever};
  for (const Verdict& verdict : evaluation.verdicts) {
    outcome.checks.push_back({{verdict, scenario.types}, verdict.passed(), verdict.expectation.origin.line});
  }
  return outcome;
}

std::size_t ScenarioOutcome::failures() const {
  return std::count_if(checks.begin(), checks.end(), [](const Check& check) { return !check.passed; });
}

void print_outcomes(std::ostream& out, const std::vector<ScenarioOutcome>& outcomes) {
  std::int64_t failed = 0;
  std::int64_t errors = 0;
  for (const ScenarioOutcome& outcome : outcomes) {
    print_outcome(out, outcome);
    failed += outcome.failures() > 0 ? 1 : 0;
    errors += outcome.error ? 1 : 0;
  }
  out << fmt::format("\n{}: {} passed, {} failed", count_of(std::ssize(outcomes), "scenario"),
                     std::ssize(outcomes) - failed - errors, failed);
  out << (errors > 0 ? fmt::format(", {} could not be run\n", errors) : "\n");
}

}  // namespace fairway
