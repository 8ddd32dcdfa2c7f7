#include "sim/report/run/verdict_text.h"

#include <fmt/format.h>

#include <cmath>

#include "sim/io/text/figures.h"

namespace fairway {
namespace {

using Measure = Expectation::Measure;

std::string subject_of(const Expectation& expectation) {
  if (expectation.subject == Expectation::Subject::kQueue) return "queue " + expectation.name;
  if (expectation.subject == Expectation::Subject::kUser) return "user " + expectation.name;
  if (expectation.subject == Expectation::Subject::kApp) return "app " + expectation.name;
  return "cluster";
}

/// Not rounded as the summary is, or a near miss would read "wanted at most 2m, got 2m".
std::string describe_value(const Expectation& expectation, double value, const ResourceTypes& types) {
  const std::int64_t whole = value >= static_cast<double>(kForever) ? kForever : std::llround(value);
  switch (expectation.measure) {
    case Measure::kEnd:
      return whole == kForever ? "never" : describe_time_exactly(whole);
    case Measure::kWait:
    case Measure::kAdmission:
    case Measure::kPending:
      return describe_time_exactly(whole);
    case Measure::kShare:
    case Measure::kUtilisation:
      return fmt::format("{:.6g}%", value * 100);
    case Measure::kUsage: {
      const std::size_t type = expectation.resource.value_or(kMemory);
      if (type != kMemory) return types.describe(type, whole);
      return whole % 1024 == 0 ? describe_count(whole / 1024) + " GiB" : describe_count(whole) + " MiB";
    }
    default:
      return describe_count(whole);
  }
}

std::string describe_bounds(const Expectation& expectation, const ResourceTypes& types) {
  const auto describe = [&](double value) { return describe_value(expectation, value, types); };
  const auto& min = expectation.min;
  const auto& max = expectation.max;
  if (min && max) return *min == *max ? describe(*min) : describe(*min) + " to " + describe(*max);
  if (min) return "at least " + describe(*min);
  return max ? "at most " + describe(*max) : "anything";
}

}  // namespace

VerdictText::VerdictText(const Verdict& verdict, const ResourceTypes& types) {
  const Expectation& expectation = verdict.expectation;
  title = subject_of(expectation) + ": " + expectation.key;
  if (verdict.main_cause) cause = name_of(*verdict.main_cause);
  if (expectation.at) title += " at " + describe_time_exactly(*expectation.at);
  if (expectation.measure != Measure::kOutcome) {
    wanted = describe_bounds(expectation, types);
    got = describe_value(expectation, verdict.got, types);
    return;
  }
  const bool is_one_app = expectation.subject == Expectation::Subject::kApp;
  wanted = (is_one_app ? "" : "all ") + expectation.outcome;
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
