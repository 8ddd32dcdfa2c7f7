#include "sim/cli/commands/run_command.h"

#include <algorithm>
#include <sstream>

#include "scheduler/base/quantities.h"
#include "sim/analysis/causes/failure_causes.h"
#include "sim/analysis/experiment/parallel.h"
#include "sim/analysis/measures/heartbeat_step.h"
#include "sim/cli/options/output_set.h"
#include "sim/cli/options/scenario_files.h"
#include "sim/cli/options/scenario_options.h"
#include "sim/cli/options/time_flag.h"
#include "sim/cli/run_extras/run_extra.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/report/diff/diff_report.h"
#include "sim/report/import/replay_report.h"
#include "sim/report/render/progress_bar.h"
#include "sim/report/run/junit.h"
#include "sim/report/run/summary.h"
#include "sim/scenario/unmodelled.h"

namespace fairway {
namespace {

/// One scenario of several. What it has to say waits, so that the order does not depend on the threads.
struct BatchRun {
  ScenarioOutcome outcome;
  std::vector<Diagnostic> warnings;
  std::string json;
};

ExitCode exit_code(const std::vector<ScenarioOutcome>& outcomes) {
  ExitCode code = ExitCode::kFine;
  for (const ScenarioOutcome& outcome : outcomes) {
    if (outcome.error) return ExitCode::kBadInput;
    if (outcome.failures() > 0) code = ExitCode::kFailed;
  }
  return code;
}

class RunCommand final : public Command {
 public:
  Usage usage() override;
  ExitCode execute(Console& console) override;

 private:
  void read_flags();
  [[nodiscard]] Scenario load(const std::string& file, const Warn& warn) const;
  ScenarioOutcome run_one(const std::string& file, Console& console);
  void tell(const Scenario& scenario, const Evaluation& evaluation, const std::vector<Diagnostic>& warnings,
            std::ostream& out) const;
  std::vector<ScenarioOutcome> run_batch(const std::vector<std::string>& files, Console& console);
  [[nodiscard]] BatchRun run_in_batch(const std::string& file) const;

  std::unique_ptr<OutputSet> outputs_;  ///< Before the extras, which write to its files.
  std::vector<std::string> paths_;
  ScenarioOptions scenario_options_;
  std::vector<std::unique_ptr<RunExtra>> extras_ = all_run_extras();
  std::string junit_path_;
  std::string warmup_;
  int jobs_ = 0;
  bool json_ = false;
  bool every_heartbeat_ = false;

  ScenarioChange change_;
  MetricsOptions measuring_;
};

Usage RunCommand::usage() {
  Usage usage{.name = "run",
              .summary = "Simulate scenarios, report what happens and check their expectations",
              .examples = {"fairway run scenario.yaml", "fairway run scenario.yaml --config new/capacity-scheduler.xml",
                           "fairway run scenario.yaml --containers containers.csv --apps apps.csv",
                           "fairway run scenarios/ --junit results.xml"},
              .options = {{"SCENARIO", "", "Scenario files, or folders of them", &paths_, true}}};
  scenario_options_.add_to(usage);
  usage.options.insert(usage.options.end(),
                       {{"--warmup", "TIME", "Leave the start, such as 1h, out of the statistics", &warmup_},
                        {"--json", "", "Print one JSON document in place of the summary", &json_},
                        {"--junit", "FILE", "Write the expectations as JUnit XML", &junit_path_}});
  for (const auto& extra : extras_) usage.options.push_back(extra->option());
  usage.options.insert(
      usage.options.end(),
      {{"--jobs", "N", "Run at most this many scenarios at once; by default one for each core", &jobs_},
       {"--every-heartbeat", "", "Skip no heartbeat: the same answer, by the slow reference loop", &every_heartbeat_}});
  return usage;
}

ExitCode RunCommand::execute(Console& console) {
  read_flags();
  const std::vector<std::string> files = find_scenario_files(paths_);
  outputs_ = std::make_unique<OutputSet>(console);
  if (json_) outputs_->reserve_standard_output("--json");
  std::ostream* junit = junit_path_.empty() ? nullptr : &outputs_->open("--junit", junit_path_);

  const bool is_batch = files.size() > 1 || files != paths_;
  const std::vector<ScenarioOutcome> outcomes =
      is_batch ? run_batch(files, console) : std::vector{run_one(files.front(), console)};
  if (junit != nullptr) write_junit(*junit, outcomes);
  outputs_->commit();
  return exit_code(outcomes);
}

void RunCommand::read_flags() {
  if (jobs_ < 0) throw InputError{{"--jobs"}, "the number of jobs cannot be negative"};
  measuring_ = {.warmup = time_of_flag("--warmup", warmup_, 0), .use_by_user_and_app = json_, .explain_setbacks = true};
  change_ = scenario_options_.overrides();
  std::erase_if(extras_, [](const auto& extra) { return !extra->is_wanted(); });
  for (const auto& extra : extras_) measuring_.use_by_user_and_app |= extra->needs_use_by_user();
}

Scenario RunCommand::load(const std::string& file, const Warn& warn) const {
  Scenario scenario = read_scenario_file(file, change_, warn);
  warn_of_unmodelled(scenario, warn);
  warn_if_in_step_with_heartbeat(scenario, warn);
  return scenario;
}

ScenarioOutcome RunCommand::run_one(const std::string& file, Console& console) {
  std::vector<std::ostream*> streams;
  for (const auto& extra : extras_) {
    const std::optional<std::string> path = extra->path();
    streams.push_back(path ? &outputs_->open(extra->option().name, *path) : nullptr);
  }
  constexpr std::size_t kMostWarningsKept = 1000;
  std::vector<Diagnostic> warnings;
  const Warn warn = [&](const Diagnostic& warning) {
    if (warnings.size() < kMostWarningsKept) warnings.push_back(warning);
    console.warn(warning);
  };
  const Scenario scenario = load(file, warn);
  RunOptions options{.every_heartbeat = every_heartbeat_, .warn = warn};
  for (std::size_t index = 0; index < extras_.size(); ++index)
    extras_[index]->prepare(scenario, options, streams[index]);
  ProgressBar bar{console.err};
  RunProgress progress{bar};
  if (console.err_is_terminal) options.observers.insert(options.observers.begin(), &progress);

  Evaluation evaluation = evaluate(scenario, options, measuring_);
  name_causes_of_failures(scenario, evaluation);
  for (const auto& extra : extras_) extra->finish(scenario, evaluation);
  tell(scenario, evaluation, warnings, json_ ? console.out : outputs_->for_people());
  return ScenarioOutcome::of(scenario, evaluation);
}

void RunCommand::tell(const Scenario& scenario, const Evaluation& evaluation, const std::vector<Diagnostic>& warnings,
                      std::ostream& out) const {
  RunSummary summary{scenario, evaluation};
  summary.sections.push_back(replay_section(*scenario.workload, evaluation.metrics));
  for (const auto& extra : extras_) {
    if (extra->is_repeatable()) summary.sections.push_back(extra->section());
  }
  for (const auto& extra : extras_) extra->retell({scenario, evaluation, summary, warnings, change_.flags()});
  if (json_) {
    JsonMembers further{{"settings", settings_json(settings_of(scenario))}};
    for (const auto& extra : extras_) extra->add_json(further);
    add_replay_json(further, *scenario.workload, evaluation.metrics);
    write_run_json(out, scenario, evaluation, further);
    out << '\n';
    return;
  }
  for (const auto& extra : extras_) {
    if (!extra->is_repeatable()) summary.sections.push_back(extra->section());
  }
  write_text(out, summary);
}

std::vector<ScenarioOutcome> RunCommand::run_batch(const std::vector<std::string>& files, Console& console) {
  if (!extras_.empty()) {
    throw InputError{{extras_.front()->option().name}, "this describes one run", "name one scenario file"};
  }
  std::vector<BatchRun> runs(files.size());
  ProgressBar bar{console.err};
  for_each_in_parallel(
      files.size(), jobs_, [&](std::size_t index) { runs[index] = run_in_batch(files[index]); },
      console.err_is_terminal ? bar.counting("scenario") : Progress{});
  bar.wipe();

  std::vector<ScenarioOutcome> outcomes;
  for (BatchRun& run : runs) {
    for (const Diagnostic& warning : run.warnings) console.warn(warning);
    if (run.outcome.error) console.err << "error: " << printable_lines(*run.outcome.error) << '\n';
    outcomes.push_back(std::move(run.outcome));
  }
  if (!json_) {
    print_outcomes(outputs_->for_people(), outcomes);
    return outcomes;
  }
  console.out << "{\"format_version\": " << kJsonFormatVersion
              << ", \"passed\": " << (exit_code(outcomes) == ExitCode::kFine ? "true" : "false") << ", \"runs\": [\n";
  for (const BatchRun& run : runs) console.out << run.json << (&run == &runs.back() ? "\n]}\n" : ",\n");
  return outcomes;
}

BatchRun RunCommand::run_in_batch(const std::string& file) const {
  BatchRun run;
  const Warn warn = [&](Diagnostic warning) {
    if (warning.origin.file.empty()) warning.origin.file = file;
    run.warnings.push_back(std::move(warning));
  };
  try {
    const Scenario scenario = load(file, warn);
    MetricsOptions measuring = measuring_;
    measuring.explain_setbacks = json_;
    Evaluation evaluation = evaluate(scenario, {.every_heartbeat = every_heartbeat_, .warn = warn}, measuring);
    name_causes_of_failures(scenario, evaluation);
    run.outcome = ScenarioOutcome::of(scenario, evaluation);
    if (json_) {
      std::ostringstream json;
      write_run_json(json, scenario, evaluation);
      run.json = std::move(json).str();
    }
  } catch (const InputError& error) {
    const std::string text = (error.diagnostic().origin.file == file ? "" : file + ": ") + error.what();
    run.outcome = {.file = file, .error = text};
    run.json = error_json(file, text);
  }
  return run;
}

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace fairway
