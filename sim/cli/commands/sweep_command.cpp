#include "sim/cli/commands/sweep_command.h"

#include <ostream>

#include "sim/cli/options/sweep_input.h"
#include "sim/io/files/file_claims.h"
#include "sim/io/text/figures.h"
#include "sim/report/render/progress_bar.h"
#include "sim/report/sweep/sweep_report.h"

namespace fairway {
namespace {

class SweepCommand final : public Command {
 public:
  Usage usage() override;
  ExitCode execute(Console& console) override {
    return input_.run(console, [&](const Scenario& scenario, Runner& runner, OutputSet& outputs) {
      lead(scenario, runner, outputs, console);
      return ExitCode::kFine;
    });
  }

 private:
  void lead(const Scenario& scenario, Runner& runner, OutputSet& outputs, Console& console) const;
  [[nodiscard]] std::vector<std::string> assignments() const;
  Sweep run(const Grid& grid, const Scenario& scenario, Runner& runner, Console& console) const;

  SweepInput input_;
  std::vector<std::string> varied_;
  std::optional<std::uint64_t> seeds_;
  std::string results_path_;
  std::string shard_;
  std::string noise_;
  std::string csv_path_;
  std::string html_path_;
  bool json_ = false;
};

Usage SweepCommand::usage() {
  Usage usage{
      .name = "sweep",
      .summary = "Run a scenario under every combination of some settings",
      .examples =
          {"fairway sweep scenario.yaml --vary root.etl.user-limit-factor=1,2,4 --vary load=1,1.5 --seeds 10",
           "fairway sweep scenario.yaml --vary root.etl.capacity=40..80:5 --take-from siblings --html plot.html",
           "fairway sweep scenario.yaml --vary nodes.worker=10..40 --results done.jsonl --shard 1/4"},
      .options = {
          {"--vary", "KEY=VALUES",
           "Any key of --set, such as etl.capacity, policy, nodes.GROUP or load, with values such as "
           "1,2,4 or 10..50:5; may be repeated",
           &varied_},
          {"--seeds", "N", "Run each config on this many jittered workloads, and give intervals", &seeds_},
          {"--noise", "KIND", "What the seeds vary: jitter (the default), sizes, or redraw for another week", &noise_},
          {"--measure", "WHAT", "Also take a measure, such as 'root.etl gpu-hours'; may be repeated",
           input_.further_measures()},
          {"--results", "FILE", "Keep each finished run here, and skip those that it holds", &results_path_},
          {"--shard", "I/N", "Do only the I-th of N parts of the runs, counting from 1", &shard_},
          {"--csv", "FILE", "Write a row for each config", &csv_path_},
          {"--html", "FILE", "Write a page that plots the figures", &html_path_},
          {"--json", "", "Print one JSON document in place of the table", &json_}}};
  input_.add_to(usage);
  return usage;
}

std::vector<std::string> SweepCommand::assignments() const {
  std::vector<std::string> all = varied_;
  if (seeds_) {
    if (*seeds_ == 0 || *seeds_ > Grid::kMostRuns) throw InputError{{"--seeds"}, "give from 1 to a million seeds"};
    all.push_back("seed=1.." + std::to_string(*seeds_));
  }
  if (!noise_.empty()) all.push_back("noise=" + noise_);
  if (all.empty()) throw InputError{{}, "nothing is varied", "add --vary KEY=VALUES, or --seeds N"};
  return all;
}

void SweepCommand::lead(const Scenario& scenario, Runner& runner, OutputSet& outputs, Console& console) const {
  const Grid grid{scenario, assignments(), input_.donors(), console.warn};
  if (json_) outputs.reserve_standard_output("--json");
  if (!results_path_.empty()) claim_file(results_path_, "--results");
  std::ostream* csv = csv_path_.empty() ? nullptr : &outputs.open("--csv", csv_path_);
  std::ostream* html = html_path_.empty() ? nullptr : &outputs.open("--html", html_path_);

  const Sweep sweep = run(grid, scenario, runner, console);
  for (const SweepRow& row : sweep.rows) {
    for (const Diagnostic& warning : row.trials.front().warnings) console.warn(warning);
  }
  if (csv != nullptr) write_sweep_csv(*csv, scenario, sweep);
  if (html != nullptr) write_sweep_html(*html, scenario, sweep);
  if (json_) {
    write_sweep_json(console.out, scenario, sweep);
  } else {
    print_sweep(outputs.for_people(), scenario, sweep);
  }
}

Sweep SweepCommand::run(const Grid& grid, const Scenario& scenario, Runner& runner, Console& console) const {
  const Shard shard = Shard::parse(shard_);
  std::optional<ResultsFile> results;
  if (!results_path_.empty()) results.emplace(results_path_, runner.inputs(), scenario, console.warn);

  ProgressBar bar{console.err};
  bool has_begun = false;
  Sweep sweep = run_sweep(grid, shard, runner, results ? &*results : nullptr, [&](std::size_t done, std::size_t all) {
    const bool resumes = !std::exchange(has_begun, true) && done > 0;
    if (!resumes && !console.err_is_terminal) return;
    const std::string note =
        describe_count(static_cast<std::int64_t>(done)) + " of " + count_of(static_cast<std::int64_t>(all), "run");
    if (resumes) console.err << "Resuming with " << note << " done.\n";
    if (console.err_is_terminal && all > 0) bar.show(static_cast<double>(done) / static_cast<double>(all), note);
  });
  if (results) {
    OutputFile sorted{results_path_, "--results"};
    results->write_sorted(sorted.stream());
    sorted.commit();
  }
  return sweep;
}

}  // namespace

std::unique_ptr<Command> make_sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace fairway
