#include "sim/cli/commands/why_command.h"

#include <algorithm>
#include <array>
#include <ostream>
#include <set>

#include "scheduler/base/spelling.h"
#include "sim/analysis/experiment/interruption.h"
#include "sim/analysis/measures/queue_names.h"
#include "sim/cli/options/scenario_options.h"
#include "sim/cli/options/time_flag.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/report/render/progress_bar.h"
#include "sim/report/why/why_report.h"
#include "sim/scenario/unmodelled.h"

namespace fairway {
namespace {

std::uint32_t find_app(const Scenario& scenario, const std::string& name) {
  const Workload& workload = *scenario.workload;
  if (const auto index = workload.find(name)) return *index;
  std::vector<std::string> names;
  for (std::uint32_t index = 0; index < workload.size(); ++index) names.push_back(workload.app(index).submission.name);
  std::string fix;
  if (const auto nearest = nearest_word(name, names)) {
    fix = "did you mean '" + *nearest + "'?";
  } else if (!names.empty()) {
    fix = "the first is '" + names.front() + "', and run --apps FILE lists them all";
  }
  throw InputError{{scenario.file}, "there is no app '" + name + "'", fix};
}

[[noreturn]] void refuse_empty_subject(const Scenario& scenario, const Diagnosis& diagnosis) {
  std::set<std::string> known;
  if (diagnosis.subject.kind == SubjectKind::kQueue) {
    for (const QueueSummary& queue : diagnosis.waits.queues) {
      for (const std::string_view name : names_of_queue(queue.path)) known.emplace(name);
    }
  } else {
    for (std::uint32_t app = 0; app < scenario.workload->size(); ++app)
      known.insert(scenario.workload->app(app).submission.user);
  }
  const std::string& name = diagnosis.subject.name;
  const std::optional<std::string> nearest =
      known.contains(name) ? std::nullopt : nearest_word(name, {known.begin(), known.end()});
  throw InputError{{scenario.file},
                   "no app of " + std::string{name_of(diagnosis.subject.kind)} + " '" + name + "' is submitted",
                   nearest ? "did you mean '" + *nearest + "'?" : ""};
}

class WhyCommand final : public Command {
 public:
  Usage usage() override {
    Usage usage{
        .name = "why",
        .summary = "Say why an app, a queue or a user waits, and find by rerunning what would help",
        .examples = {"fairway why scenario.yaml nightly", "fairway why scenario.yaml --queue etl --from 8h --to 12h",
                     "fairway why scenario.yaml nightly --no-fixes --json"},
        .options = {{"SCENARIO", "", "A scenario file", &path_, true},
                    {"APP", "", "The name of one of its apps", &app_},
                    {"--queue", "NAME", "Ask about all apps in or below this queue", &queue_},
                    {"--user", "NAME", "Ask about all apps of this user", &user_},
                    {"--from", "TIME", "Count only the waiting from this time on", &from_},
                    {"--to", "TIME", "Count only the waiting before this time", &to_}}};
    scenario_options_.add_to(usage);
    usage.options.insert(
        usage.options.end(),
        {{"--no-fixes", "", "Give the causes only", &no_fixes_},
         {"--one-run", "", "Give the causes as one run shows them, with no rerun to confirm the first", &one_run_},
         {"--json", "", "Print one JSON document in place of the text", &json_},
         {"--jobs", "N", "Make at most this many reruns at once; by default one for each core", &jobs_},
         {"--full-reruns", "", "Follow every rerun to its end, with its causes: the same answer, more slowly",
          &full_reruns_},
         {"--every-heartbeat", "", "Skip no heartbeat: the same answer, by the slow reference loop",
          &every_heartbeat_}});
    return usage;
  }

  ExitCode execute(Console& console) override {
    if (jobs_ < 0) throw InputError{{"--jobs"}, "the number of jobs cannot be negative"};
    const Scenario scenario = read_scenario_file(path_, scenario_options_.overrides(), console.warn);
    warn_of_unmodelled(scenario, console.warn);
    ProgressBar bar{console.err};
    const DiagnosisOptions options{.tries_fixes = !no_fixes_ && !one_run_,
                                   .every_heartbeat = every_heartbeat_,
                                   .jobs = jobs_,
                                   .warn = console.warn,
                                   .progress = console.err_is_terminal ? bar.counting("rerun") : Progress{},
                                   .makes_full_reruns = full_reruns_,
                                   .confirms_cause = !one_run_,
                                   .sharing = {.is_allowed = !full_reruns_}};
    const InterruptionScope interruptible;
    const Diagnosis diagnosis = diagnose(scenario, subject_in(scenario), options);
    bar.wipe();
    if (!diagnosis.is_of_app() && diagnosis.waits.apps == 0) refuse_empty_subject(scenario, diagnosis);
    if (json_) {
      console.out << diagnosis_json(diagnosis, *scenario.workload) << '\n';
    } else {
      print_diagnosis(console.out, diagnosis, *scenario.workload);
    }
    if (!scenario.replay_check.empty())
      (json_ ? console.err : console.out) << '\n' << printable(scenario.replay_check) << '\n';
    if (!is_interrupted()) return ExitCode::kFine;
    console.err << "Interrupted: these are the best fixes so far.\n";
    return ExitCode::kInterrupted;
  }

 private:
  [[nodiscard]] WaitSubject subject_in(const Scenario& scenario) const {
    if (std::ranges::count(std::array{app_, queue_, user_}, "") != 2) {
      throw InputError{{}, "why asks about one app, one queue or one user", "name an app, or give --queue or --user"};
    }
    WaitSubject subject{user_.empty() ? SubjectKind::kQueue : SubjectKind::kUser, queue_ + user_};
    if (!app_.empty()) subject = subject_of_app(scenario, find_app(scenario, app_));
    subject.from = time_of_flag("--from", from_, 0);
    subject.to = time_of_flag("--to", to_, kForever);
    if (subject.to <= subject.from) throw InputError{{"--to"}, "the span must end after it starts"};
    return subject;
  }

  std::string queue_;
  std::string user_;
  std::string from_;
  std::string to_;
  std::string path_;
  std::string app_;
  ScenarioOptions scenario_options_;
  int jobs_ = 0;
  bool no_fixes_ = false;
  bool one_run_ = false;
  bool json_ = false;
  bool full_reruns_ = false;
  bool every_heartbeat_ = false;
};

}  // namespace

std::unique_ptr<Command> make_why_command() { return std::make_unique<WhyCommand>(); }

}  // namespace fairway
