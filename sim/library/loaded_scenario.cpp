#include <cmath>

#include "sim/analysis/experiment/evaluation.h"
#include "sim/library/fairway.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {

struct LoadedScenario::Contents {
  Scenario scenario;
  std::vector<Diagnostic> warnings;
};

struct FinishedRun::Contents {
  std::shared_ptr<const Workload> workload;
  Evaluation evaluation;
  std::vector<Diagnostic> warnings;

  [[nodiscard]] double read(SubjectKind subject, const std::string& name, const std::string& key) const {
    const std::optional<Measure> measure = Measure::find(key);
    if (!measure) throw InputError{{}, "there is no measure '" + key + "'"};
    const double value =
        measured({.subject = subject, .name = name, .measure = *measure, .key = key}, *workload, evaluation.metrics);
    return value >= kEndless ? HUGE_VAL : value;
  }
};

namespace {

Warn kept_in(std::vector<Diagnostic>& warnings) {
  return [&warnings](const Diagnostic& warning) { warnings.push_back(warning); };
}

}  // namespace

LoadedScenario::LoadedScenario(const std::string& file) {
  auto loaded = std::make_shared<Contents>();
  loaded->scenario = read_scenario_file(file, {}, kept_in(loaded->warnings));
  contents_ = std::move(loaded);
}

LoadedScenario LoadedScenario::with(const std::map<std::string, std::string>& settings) const {
  auto contents = std::make_shared<Contents>(*contents_);
  contents->scenario = changed(contents_->scenario, ScenarioChange::of(settings), kept_in(contents->warnings));
  LoadedScenario copy = *this;
  copy.contents_ = std::move(contents);
  return copy;
}

FinishedRun LoadedScenario::run() const {
  auto contents = std::make_shared<FinishedRun::Contents>();
  contents->workload = contents_->scenario.workload;
  contents->warnings = contents_->warnings;
  contents->evaluation =
      evaluate(contents_->scenario, {.warn = kept_in(contents->warnings)}, {.use_by_user_and_app = true});
  FinishedRun run;
  run.contents_ = std::move(contents);
  return run;
}

double FinishedRun::of_cluster(const std::string& measure) const {
  return contents_->read(SubjectKind::kCluster, {}, measure);
}

double FinishedRun::of_queue(const std::string& queue, const std::string& measure) const {
  return contents_->read(SubjectKind::kQueue, queue, measure);
}

double FinishedRun::of_user(const std::string& user, const std::string& measure) const {
  return contents_->read(SubjectKind::kUser, user, measure);
}

double FinishedRun::of_app(const std::string& app, const std::string& measure) const {
  return contents_->read(SubjectKind::kApp, app, measure);
}

bool FinishedRun::passed() const { return contents_->evaluation.failures() == 0; }

const std::vector<Diagnostic>& FinishedRun::warnings() const { return contents_->warnings; }

}  // namespace fairway
