#include "sim/cli/commands/diff_command.h"

#include <fmt/format.h>

#include "scheduler/base/quantities.h"
#include "scheduler/config/releases/configured_scheduling.h"
#include "sim/analysis/diff/shared_pairs.h"
#include "sim/analysis/diff/side_effects.h"
#include "sim/analysis/diff/significance.h"
#include "sim/analysis/experiment/parallel.h"
#include "sim/cli/options/diff_input.h"
#include "sim/cli/options/output_set.h"
#include "sim/cli/options/scenario_options.h"
#include "sim/cli/options/time_flag.h"
#include "sim/io/text/figures.h"
#include "sim/report/diff/diff_report.h"
#include "sim/report/html/html_run.h"
#include "sim/report/render/progress_bar.h"
#include "sim/scenario/change/noise.h"

namespace fairway {
namespace {

constexpr int kMostRuns = 10'000;

std::optional<RunSettings> settings_of(const DiffSide& side) {
  return side.saved() != nullptr ? side.saved()->settings : settings_of(*side.scenario());
}

class DiffCommand final : public Command {
 public:
  Usage usage() override;
  ExitCode execute(Console& console) override;

 private:
  void check_flags() const;
  void settle_warmup();
  void add_side_effects(Comparison& comparison, Console& console) const;
  void run_all(PairedRuns& paired, Console& console);
  std::vector<SubjectFigures> run_one(std::size_t side, std::size_t run, SharedRun* shared = nullptr);

  std::vector<std::string> files_;
  ScenarioOptions scenario_options_;
  std::vector<std::string> rules_;
  std::string html_path_;
  std::string jitter_text_;
  std::string noise_text_;
  Noise noise_ = Noise::kJitter;
  std::string warmup_text_;
  std::optional<std::uint64_t> seed_;
  int runs_ = 1;
  int jobs_ = 0;
  bool json_ = false;
  bool markdown_ = false;
  bool full_reruns_ = false;

  MeasureLists measures_ = MeasureLists::usual();
  std::array<DiffSide, 2> sides_;
  Millis jitter_ = 0;
  Millis warmup_ = 0;
  // Of each side's first run.
  std::array<std::vector<Diagnostic>, 2> warnings_;
  std::array<std::string, 2> page_data_;
};

Usage DiffCommand::usage() {
  Usage usage{
      .name = "diff",
      .summary = "Show what a change does: who gains and who loses",
      .examples = {"fairway diff before.yaml after.yaml", "fairway diff scenario.yaml --policy hdrf --html diff.html",
                   "fairway diff scenario.yaml --set yarn.scheduler.capacity.root.etl.capacity=70 --take-from siblings",
                   "fairway diff scenario.yaml --config new.xml --runs 20 --fail-on 'root.etl wait-p95 +10%'"},
      .options = {
          {"FILE", "", "Two scenarios or saved runs, or one scenario for the options to change", &files_, true}}};
  scenario_options_.add_to(usage);
  usage.options.insert(
      usage.options.end(),
      {{"--runs", "N", "Repeat both sides with jitter, and show only what stands clear of it; try 20", &runs_},
       {"--jitter", "TIME", "With --runs, the most that an app comes late; by default 10s", &jitter_text_},
       {"--noise", "KIND", "What the runs vary: jitter (the default), sizes, or redraw for another week", &noise_text_},
       {"--seed", "N", "With --runs, which jitter to draw; by default 1", &seed_},
       {"--warmup", "TIME", "Leave the start, such as 1h, out of the statistics", &warmup_text_},
       {"--fail-on", "RULE", "Exit with 1 on a change such as 'root.etl wait-p95 +10%'; may be repeated", &rules_},
       {"--markdown", "", "Print a comment for a pull request", &markdown_},
       {"--json", "", "Print one JSON document", &json_},
       {"--html", "FILE", "Write a report with charts, as one file that works offline", &html_path_},
       {"--jobs", "N", "Make at most this many runs at once; by default one for each core", &jobs_},
       {"--full-reruns", "", "Make every run from its start: the same answer, more slowly", &full_reruns_}});
  return usage;
}

void DiffCommand::check_flags() const {
  if (jobs_ < 0) throw InputError{{"--jobs"}, "the number of jobs cannot be negative"};
  if (runs_ < 1 || runs_ > kMostRuns) throw InputError{{"--runs"}, "it must be from 1 to " + describe_count(kMostRuns)};
  if (json_ && markdown_) throw InputError{{}, "--json and --markdown both print to standard output", "choose one"};
  if (runs_ == 1 && !noise_text_.empty()) throw InputError{{"--noise"}, "a single run has no noise", "add --runs 20"};
  if (runs_ == 1 && (seed_ || !jitter_text_.empty())) {
    throw InputError{{seed_ ? "--seed" : "--jitter"}, "a single run has no jitter", "add --runs 20"};
  }
}

ExitCode DiffCommand::execute(Console& console) {
  check_flags();
  jitter_ = time_of_flag("--jitter", jitter_text_, kDefaultJitter);
  if (!noise_text_.empty()) noise_ = noise_named(noise_text_, {"--noise"});
  const std::vector<Gate> gates(rules_.begin(), rules_.end());
  for (const Gate& gate : gates) gate.add_measure_to(measures_);
  OutputSet outputs{console};
  if (json_ || markdown_) outputs.reserve_standard_output(json_ ? "--json" : "--markdown");
  std::ostream* html = html_path_.empty() ? nullptr : &outputs.open("--html", html_path_);

  sides_ = read_diff_sides(files_, scenario_options_.overrides(), measures_, console.warn);
  for (const DiffSide& side : sides_) {
    if (side.scenario() == nullptr && runs_ > 1) {
      throw InputError{{side.label}, "a saved run cannot be repeated", "name its scenario, or leave out --runs"};
    }
  }
  settle_warmup();
  if (runs_ > 1 && runs_ < kFewestTellingRuns && !gates.empty()) {
    console.warn({{"--runs"}, fmt::format("with fewer than {} runs, gates go by the means alone", kFewestTellingRuns)});
  }
  const std::optional<RunSettings> before = settings_of(sides_[kBefore]);
  const std::optional<RunSettings> after = settings_of(sides_[kAfter]);

  PairedRuns paired{static_cast<std::size_t>(runs_), measures_};
  for (const DiffSide& side : sides_) {
    if (side.saved() == nullptr) continue;
    for (const auto& [kind, key] : side.saved()->lacks) paired.leave_out(kind, key);
  }
  run_all(paired, console);
  Comparison comparison = paired.compare(gates);
  comparison.labels = {sides_[kBefore].label, sides_[kAfter].label};
  if (before && after) comparison.settings = compare_settings(*before, *after);
  comparison.seed = seed_.value_or(1);
  comparison.jitter = jitter_;
  comparison.noise = noise_;
  add_side_effects(comparison, console);

  if (html != nullptr) write_diff_html(*html, comparison, page_data_);
  if (json_) write_diff_json(console.out, comparison);
  if (markdown_) write_diff_markdown(console.out, comparison);
  if (!json_ && !markdown_) write_diff_text(outputs.for_people(), comparison);
  outputs.commit();
  return comparison.passed() ? ExitCode::kFine : ExitCode::kFailed;
}

void DiffCommand::add_side_effects(Comparison& comparison, Console& console) const {
  const Scenario* before = sides_[kBefore].scenario();
  const Scenario* after = sides_[kAfter].scenario();
  if (after != nullptr && !after->replay_check.empty()) comparison.remarks.push_back(after->replay_check);
  if (before == nullptr || after == nullptr) return;
  if (const std::string refusal = refresh_refusal(*before, *after); !refusal.empty()) {
    const std::string text = "running cluster would refuse to refresh its queues to this config: " + refusal;
    console.warn({{}, "a " + text});
    if (json_ || markdown_ || !html_path_.empty()) comparison.remarks.push_back("A " + text + ".");
  }
  comparison.release_differences = differences_that_matter(*before, *after, jobs_);
  const Scheduling mode = configured_scheduling(after->properties, after->release);
  if (before->release != after->release && mode != after->scheduling &&
      mode != configured_scheduling(before->properties, before->release)) {
    comparison.remarks.push_back(
        fmt::format("Hadoop {0} schedules by {1} unless it is told otherwise. Add --scheduling {1} to include that.",
                    after->release.name(), name_of(mode)));
  }
}

/// A saved run's warm-up holds for both sides.
void DiffCommand::settle_warmup() {
  std::optional<Millis> warmup;
  if (!warmup_text_.empty()) warmup = time_of_flag("--warmup", warmup_text_, 0);
  for (const DiffSide& side : sides_) {
    const SavedRun* saved = side.saved();
    if (saved == nullptr) continue;
    if (warmup && *warmup != saved->warmup) {
      throw InputError{
          {side.label},
          fmt::format("this run has a warm-up of {}, not {}", spell_time(saved->warmup), spell_time(*warmup)),
          "save it again with the same --warmup"};
    }
    warmup = saved->warmup;
  }
  warmup_ = warmup.value_or(0);
}

void DiffCommand::run_all(PairedRuns& paired, Console& console) {
  const std::size_t count = 2 * static_cast<std::size_t>(runs_);
  ProgressBar bar{console.err};
  const Progress progress = console.err_is_terminal ? bar.counting("run") : [](std::size_t, std::size_t) {};
  std::vector<bool> was_shared(count);
  std::size_t shared = 0;
  if (runs_ > 1) {
    // The first pair gives the warnings and the page, so it is made in this process.
    const auto make = [&](std::size_t pair, SharedRun& run) { return run_one(kBefore, pair + 1, &run); };
    const auto take = [&](std::size_t pair, std::size_t side, const std::vector<SubjectFigures>& figures) {
      paired.add(side, pair + 1, figures);
      was_shared[2 * (pair + 1) + side] = true;
      progress(++shared, count);
    };
    share_pairs(*sides_[kBefore].scenario(), *sides_[kAfter].scenario(), count / 2 - 1,
                {{.is_allowed = !full_reruns_}, jobs_, make, take});
  }
  std::vector<std::size_t> rest;
  for (std::size_t index = 0; index < count; ++index) {
    if (!was_shared[index]) rest.push_back(index);
  }
  const auto run = [&](std::size_t index) { paired.add(index % 2, index / 2, run_one(index % 2, index / 2)); };
  for_each_in_parallel(
      rest.size(), jobs_, [&](std::size_t place) { run(rest[place]); },
      [&](std::size_t done, std::size_t /*all*/) { progress(shared + done, count); });
  bar.wipe();
  for (const std::vector<Diagnostic>& of_side : warnings_) {
    for (const Diagnostic& warning : of_side) console.warn(warning);
  }
}

std::vector<SubjectFigures> DiffCommand::run_one(std::size_t side, std::size_t run, SharedRun* shared) {
  if (const SavedRun* saved = sides_[side].saved()) return saved->figures;
  const Scenario& plain = *sides_[side].scenario();
  const Scenario scenario =
      runs_ == 1 ? plain : with_noise(plain, noise_, seed_of_run(seed_.value_or(1), run), jitter_);
  RunOptions options{.shared = shared};
  std::optional<RunPageRecorder> recorder;
  if (run == 0) options.warn = [&](const Diagnostic& warning) { warnings_[side].push_back(warning); };
  if (run == 0 && !html_path_.empty()) recorder.emplace(options, RunPageRecorder::kSideBytes);
  const Evaluation evaluation = evaluate(scenario, options,
                                         {.warmup = warmup_,
                                          .use_by_user_and_app = measures_.needs_use_by_user_and_app(),
                                          .explain_setbacks = recorder.has_value()});
  if (recorder)
    page_data_[side] =
        recorder->finish({scenario,
                          evaluation,
                          {scenario, evaluation},
                          warnings_[side],
                          sides_[side].label.substr(std::min(sides_[side].label.size(), scenario.file.size()))});
  return figures_of(measures_, scenario, evaluation.metrics);
}

}  // namespace

std::unique_ptr<Command> make_diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace fairway
