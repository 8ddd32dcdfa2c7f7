#include "sim/cli/commands/tune_command.h"

#include <algorithm>
#include <ostream>

#include "scheduler/base/quantities.h"
#include "sim/analysis/experiment/interruption.h"
#include "sim/cli/options/sweep_input.h"
#include "sim/io/text/figures.h"
#include "sim/report/render/progress_bar.h"
#include "sim/report/tune/tune_report.h"

namespace fairway {
namespace {

class TuneCommand final : public Command {
 public:
  Usage usage() override;
  ExitCode execute(Console& console) override {
    return input_.run(console, [&](const Scenario& scenario, Runner& runner, OutputSet& outputs) {
      return lead(scenario, runner, outputs, console);
    });
  }

 private:
  static std::size_t within(const char* flag, int number, int least, int most);
  void read_flags(const Scenario& scenario);
  ExitCode lead(const Scenario& scenario, Runner& runner, OutputSet& outputs, Console& console);

  SweepInput input_;
  TuneOptions options_;
  int budget_ = static_cast<int>(options_.budget);
  int batch_ = static_cast<int>(options_.batch);
  int checks_ = static_cast<int>(options_.checks);
  std::string jitter_;
  std::string group_;
  std::string noise_;
  std::string hold_;
  std::string html_path_;
  bool tunes_size_ = false;
  std::string path_;
  bool json_ = false;
};

Usage TuneCommand::usage() {
  Usage usage{
      .name = "tune",
      .summary = "Find the smallest change of the config that meets a scenario's expectations",
      .examples = {"fairway tune scenario.yaml -o tuned.xml",
                   "fairway tune scenario.yaml --lock root.prod --bound root.etl.capacity=40..70",
                   "fairway tune scenario.yaml --size worker"},
      .options = {
          {"-o,--output", "FILE", "Write capacity-scheduler.xml here, with only the tuned values changed", &path_},
          {"--lock", "WHAT", "Keep a queue, one of its settings, or a setting of every queue; may be repeated",
           &options_.locks.kept},
          {"--bound", "KEY=MIN..MAX",
           "Keep a setting in this range, of which either end may be left out; may be repeated",
           &options_.locks.bounds},
          {"--size", "GROUP", "Keep the config, and find the fewest nodes of this group that pass", &group_},
          {"--tune", "", "With --size, change the config too where that saves nodes", &tunes_size_},
          {"--allow", "RULE", "Let a queue pay this much, such as 'root.batch wait-p95 +30m'; may be repeated",
           &options_.allowed},
          {"--noise", "KIND", "What unseen workloads vary: jitter (the default), sizes, or redraw for another week",
           &noise_},
          {"--hold", "SHARE", "The share of unseen workloads that the answer must pass (default: 90%)", &hold_},
          {"--html", "FILE", "Write the result as a page, with a plot of any trade", &html_path_},
          {"--budget", "N", "Search for at most this many runs (default: 2000)", &budget_},
          {"--batch", "N", "Try this many configs at once; raise it for many cores (default: 8)", &batch_},
          {"--search", "NAME", "guided (the default), cma-es or random", &options_.search},
          {"--seed", "N", "The same seed gives the same answer (default: 1)", &options_.seed},
          {"--checks", "N", "Check the answer on this many unseen workloads (default: 20)", &checks_},
          {"--jitter", "TIME", "The most that jitter delays an app (default: 10s)", &jitter_},
          {"--json", "", "Print one JSON document in place of the report", &json_}}};
  input_.add_to(usage);
  return usage;
}

std::size_t TuneCommand::within(const char* flag, int number, int least, int most) {
  if (number >= least && number <= most) return number;
  throw InputError{{flag}, "give a number from " + describe_count(least) + " to " + describe_count(most)};
}

void TuneCommand::read_flags(const Scenario& scenario) {
  options_.makes_full_reruns = input_.makes_full_reruns();
  options_.budget = within("--budget", budget_, 1, 1'000'000);
  options_.batch = within("--batch", batch_, 1, 10'000);
  options_.checks = within("--checks", checks_, 0, 10'000);
  if (!jitter_.empty()) options_.jitter = parse_time(jitter_).value_or(kForever);
  if (options_.jitter == kForever)
    throw InputError{{"--jitter"}, "'" + jitter_ + "' is not a time", "write it as 30s or 5m"};
  if (!noise_.empty()) options_.noise = noise_named(noise_, {"--noise"});
  if (!hold_.empty()) options_.hold = parse_fraction(hold_).value_or(2);
  if (options_.hold > 1) throw InputError{{"--hold"}, "'" + hold_ + "' is not a share", "write it as 0.9 or 90%"};
  if (tunes_size_ && group_.empty()) throw InputError{{"--tune"}, "this goes with --size"};
  if (scenario.expectations.empty()) {
    throw InputError{{scenario.file},
                     "there are no targets to tune for",
                     "add 'expect:', with entries such as {queue: etl, wait-p95: {max: 2m}}"};
  }
}

ExitCode TuneCommand::lead(const Scenario& scenario, Runner& runner, OutputSet& outputs, Console& console) {
  read_flags(scenario);
  if (json_) outputs.reserve_standard_output("--json");
  std::ostream* file = path_.empty() ? nullptr : &outputs.open("-o", path_);
  // A page is of most use when the search fails, which writes no other file.
  std::optional<OutputFile> page;
  if (!html_path_.empty()) page.emplace(html_path_, "--html");
  const ConfigRewriter rewriter{scenario};
  options_.locks.fixed_keys = rewriter.fixed_keys();

  ProgressBar bar{console.err};
  std::int64_t runs = 0;
  if (console.err_is_terminal) {
    options_.listener = [&](const TrialRun&) {
      ++runs;
      bar.show(std::min(static_cast<double>(runs) / budget_, 1.0), count_of(runs, "run"));
    };
  }
  const bool is_sizing = !group_.empty();
  const InterruptionScope interruptible;
  const Sizing result = is_sizing ? find_size(scenario, group_, tunes_size_, options_, runner, console.warn)
                                  : Sizing{.tuning = tune(scenario, options_, runner, console.warn)};
  bar.wipe();

  TuneReport report{scenario, options_, result.tuning, is_sizing ? &result : nullptr};
  if (result.tuning.passed) report.config = rewriter.rewrite(report.settings(), console.warn);
  if (result.tuning.passed && file != nullptr) {
    *file << report.config.text;
    report.written = path_;
  }
  if (json_) {
    write_tuning_json(console.out, report);
  } else {
    print_tuning(outputs.for_people(), report);
  }
  if (page) {
    write_tuning_html(page->stream(), report);
    page->commit();
  }
  if (is_interrupted()) {
    console.err << "Interrupted: this is the best config so far.\n";
    return ExitCode::kInterrupted;
  }
  return result.tuning.passed ? ExitCode::kFine : ExitCode::kFailed;
}

}  // namespace

std::unique_ptr<Command> make_tune_command() { return std::make_unique<TuneCommand>(); }

}  // namespace fairway
