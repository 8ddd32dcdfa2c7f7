#include "sim/report/run/verdict_text.h"

#include <fmt/format.h>

#include "sim/io/text/figures.h"

namespace fairway {
namespace {

std::string describe_bounds(const Expectation& expectation) {
  const auto describe = [&](double value) { return expectation.measure.describe_exactly(value); };
  const auto& min = expectation.min;
  const auto& max = expectation.max;
  if (min && max) return *min == *max ? describe(*min) : describe(*min) + " to " + describe(*max);
  if (min) return "at least " + describe(*min);
  return max ? "at most " + describe(*max) : "anything";
}

}  // namespace

VerdictText::VerdictText(const Verdict& verdict, const ResourceTypes& /*types*/) {
  const Expectation& expectation = verdict.expectation;
  title = fmt::format("{}{}{}: {}", name_of(expectation.subject), expectation.name.empty() ? "" : " ", expectation.name,
                      expectation.key);
  if (verdict.main_cause) cause = name_of(*verdict.main_cause);
  if (expectation.at) title += " at " + describe_time_exactly(*expectation.at);
  if (!expectation.is_of_every_app) {
    wanted = describe_bounds(expectation);
    got = expectation.measure.describe_exactly(verdict.got);
    return;
  }
  const bool is_one_app = expectation.subject == SubjectKind::kApp;
  wanted = (is_one_app ? "" : "all ") + expectation.measure.variant;
  got = describe_outcomes(verdict.outcomes);
  if (is_one_app) got.erase(0, got.find(' ') + 1);
}

std::string describe_outcomes(const decltype(GroupMetrics::outcomes)& outcomes) {
  std::string text;
  for (const AppOutcome outcome : kAppOutcomes) {
    const std::int64_t count = outcomes[static_cast<std::size_t>(outcome)];
    if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", describe_count(count), name_of(outcome));
  }
  return text;
}

}  // namespace fairway
