#include "sim/analysis/experiment/trial.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/analysis/experiment/evaluation.h"

namespace fairway {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kWarningsKept = 8;

bool is_about_an_expectation(const Diagnostic& failure, const Scenario& scenario) {
  const bool has_its_line = std::ranges::any_of(scenario.expectations, [&](const Expectation& expectation) {
    return expectation.origin.file == failure.origin.file && expectation.origin.line == failure.origin.line;
  });
  if (!has_its_line) return false;
  try {  // In flow style, the config may stand on that line too.
    starting_queues(scenario, [](const Diagnostic&) {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

bool TrialRun::passed() const {
  return refusal.empty() && std::ranges::all_of(misses, [](double miss) { return miss == 0; });
}

TrialRun run_trial(const Scenario& base, const Assignments& change) {
  TrialRun trial{.change = change};
  const Warn keep = [&](const Diagnostic& warning) {
    if (trial.warnings.size() < kWarningsKept) trial.warnings.push_back(warning);
  };
  try {
    const Evaluation evaluation = evaluate(changed(base, ScenarioChange::of(change, {"--vary"}), keep), {.warn = keep});
    for (const char* key : kTrialMeasures) {
      const double value = Measure::named(key).of(evaluation.metrics.cluster, evaluation.metrics);
      trial.figures.push_back(std::isnan(value) ? 0 : value);
    }
    for (const Verdict& verdict : evaluation.verdicts) {
      trial.figures.push_back(verdict.got);
      trial.misses.push_back(verdict.miss);
    }
  } catch (const InputError& failure) {
    if (is_about_an_expectation(failure.diagnostic(), base)) {
      trial.error = failure.what();
    } else {
      trial.refusal = failure.diagnostic().cause;
    }
  }
  return trial;
}

std::string encode_trial(const TrialRun& trial, const std::string& inputs) {
  Json json{{"inputs", inputs}, {"variation", trial.change}, {"figures", trial.figures}, {"misses", trial.misses}};
  if (!trial.refusal.empty()) json["refusal"] = trial.refusal;
  if (!trial.error.empty()) json["error"] = trial.error;
  for (const Diagnostic& warning : trial.warnings) {
    json["warnings"].push_back(Json::array({warning.origin.file, warning.origin.line, warning.cause, warning.fix}));
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<DecodedTrial> decode_trial(std::string_view line) {
  // What `encode_trial` writes is shallow, and copying a deep document would overflow the stack.
  const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) { return depth <= 3; };
  try {
    const Json json = Json::parse(line, is_shallow);
    DecodedTrial decoded{json.at("inputs").get<std::string>(),
                         {.change = json.at("variation").get<Assignments>(),
                          .refusal = json.value("refusal", ""),
                          .error = json.value("error", ""),
                          .figures = json.at("figures").get<std::vector<double>>(),
                          .misses = json.at("misses").get<std::vector<double>>()}};
    for (const Json& warning : json.value("warnings", Json::array())) {
      decoded.trial.warnings.push_back({{warning.at(0), warning.at(1)}, warning.at(2), warning.at(3)});
    }
    return decoded;
  } catch (const Json::exception&) {
    return {};
  }
}

}  // namespace fairway
