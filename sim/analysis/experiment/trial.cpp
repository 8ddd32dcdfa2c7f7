#include "sim/analysis/experiment/trial.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include <set>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/analysis/experiment/miss_watch.h"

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

/// Notes the apps that still lack containers when the run stops.
class ShortApps final : public Observer {
 public:
  std::set<std::uint32_t> indices;

 private:
  void run_ended(const RunView& run) override {
    for (const AppId id : run.live_apps()) {
      if (run.ledger().app(id).unmet > 0) indices.insert(run.ledger().app(id).index);
    }
  }
};

void add_watched(const Metrics& metrics, const ShortApps& short_apps, TrialRun& trial) {
  const std::vector<Measure> measures = plain_measures();
  for (const QueueMetrics& queue : metrics.queues) {
    if (!queue.is_leaf || queue.apps == 0) continue;
    std::vector<double>& values = trial.queues[queue.name] = {};
    for (const Measure& measure : measures) values.push_back(std::fmax(measure.of(queue, metrics), -1));
  }
  for (std::uint32_t index = 0; index < metrics.apps.size(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    const bool never_started = app.first_task == kForever || app.outcome == AppOutcome::kFailed;
    if (!never_started && !short_apps.indices.contains(index)) continue;
    // One that came in the last moments of the run has had no time to be served.
    constexpr Millis kLastMoments = 120'000;
    if (app.accepted && app.ended == kForever && app.pending < kLastMoments &&
        metrics.end - app.submitted >= app.pending)
      continue;
    trial.unserved[index] = never_started ? Shortfall::kNeverStarted : Shortfall::kLeftShort;
    if (app.queue != kNoId) trial.queue_of_unserved[index] = metrics.queues[app.queue].name;
  }
}

}  // namespace

bool TrialRun::passed() const {
  return refusal.empty() && std::ranges::all_of(misses, [](double miss) { return miss == 0; });
}

ScenarioChange change_of_trial(Assignments change) {
  change.erase(kWatchKey);
  change.erase(kVerdictKey);
  return ScenarioChange::of(change, {"--vary"});
}

TrialRun run_trial(const Scenario& base, const Assignments& change, SharedRun* shared) {
  TrialRun trial{.change = change};
  const Warn keep = [&](const Diagnostic& warning) {
    if (trial.warnings.size() < kWarningsKept) trial.warnings.push_back(warning);
  };
  std::optional<Scenario> scenario;
  try {
    ShortApps short_apps;
    RunOptions options{.warn = keep, .shared = shared};
    const bool is_watched = change.contains(kWatchKey);
    if (is_watched) options.observers.push_back(&short_apps);
    MissWatch misses;
    if (change.contains(kVerdictKey)) {
      options.observers.push_back(&misses);
      options.should_stop = [&] { return misses.has_missed(); };
    }
    scenario = changed(base, change_of_trial(change), keep);
    const Evaluation evaluation = evaluate(*scenario, options);
    if (evaluation.result.ending == Ending::kStopped) return {.change = change, .misses = {1}};
    if (is_watched) add_watched(evaluation.metrics, short_apps, trial);
    for (const char* key : kTrialMeasures) {
      const double value = Measure::named(key).of(evaluation.metrics.cluster, evaluation.metrics);
      trial.figures.push_back(std::isnan(value) ? 0 : value);
    }
    for (const Verdict& verdict : evaluation.verdicts) {
      trial.figures.push_back(verdict.got);
      trial.misses.push_back(verdict.miss);
    }
  } catch (const InputError& failure) {
    if (scenario && is_about_an_expectation(failure.diagnostic(), *scenario)) {
      trial.error = failure.what();
    } else {
      trial.refusal = failure.diagnostic().cause;
    }
  }
  return trial;
}

std::string encode_trial(const TrialRun& trial, const std::string& inputs) {
  Json json{{"inputs", inputs}, {"variation", trial.change}, {"figures", trial.figures}, {"misses", trial.misses}};
  if (!trial.queues.empty() || !trial.unserved.empty()) {
    json.update(
        {{"queues", trial.queues}, {"unserved", trial.unserved}, {"queue_of_unserved", trial.queue_of_unserved}});
  }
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
                          .misses = json.at("misses").get<std::vector<double>>()}};
    for (const Json& figure : json.at("figures").get_ref<const Json::array_t&>()) {
      decoded.trial.figures.push_back(figure.is_null() ? NAN : figure.get<double>());
    }
    if (json.contains("queues")) {
      json.at("queues").get_to(decoded.trial.queues);
      json.at("unserved").get_to(decoded.trial.unserved);
      json.at("queue_of_unserved").get_to(decoded.trial.queue_of_unserved);
    }
    for (const Json& warning : json.value("warnings", Json::array())) {
      decoded.trial.warnings.push_back({{warning.at(0), warning.at(1)}, warning.at(2), warning.at(3)});
    }
    return decoded;
  } catch (const Json::exception&) {
    return {};
  }
}

std::string numbered(std::size_t number, const std::string& text) { return std::to_string(number) + " " + text; }

std::pair<std::size_t, std::string> split_numbered(std::string_view message) {
  const std::size_t space = message.find(' ');
  return {std::stoul(std::string{message.substr(0, space)}), std::string{message.substr(space + 1)}};
}

}  // namespace fairway
