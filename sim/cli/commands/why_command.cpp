#include "sim/cli/commands/why_command.h"

#include <ostream>

#include "scheduler/base/spelling.h"
#include "sim/cli/options/scenario_options.h"
#include "sim/io/text/figures.h"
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

class WhyCommand final : public Command {
 public:
  Usage usage() override {
    Usage usage{
        .name = "why",
        .summary = "Say why an app waits, and find by rerunning what would help",
        .examples = {"fairway why scenario.yaml nightly", "fairway why scenario.yaml nightly --no-fixes --json"},
        .options = {{"SCENARIO", "", "A scenario file", &path_, true},
                    {"APP", "", "The name of one of its apps", &app_, true}}};
    scenario_options_.add_to(usage);
    usage.options.insert(
        usage.options.end(),
        {{"--no-fixes", "", "Give the causes only, from one run", &no_fixes_},
         {"--json", "", "Print one JSON document in place of the text", &json_},
         {"--jobs", "N", "Make at most this many reruns at once; by default one for each core", &jobs_},
         {"--every-heartbeat", "", "Skip no heartbeat: the same answer, by the slow reference loop",
          &every_heartbeat_}});
    return usage;
  }

  ExitCode execute(Console& console) override {
    if (jobs_ < 0) throw InputError{{"--jobs"}, "the number of jobs cannot be negative"};
    const Scenario scenario = read_scenario_file(path_, scenario_options_.overrides(), console.warn);
    warn_of_unmodelled(scenario, console.warn);
    ProgressBar bar{console.err};
    InquestOptions options{!no_fixes_, every_heartbeat_, jobs_, console.warn};
    if (console.err_is_terminal) {
      options.progress = [&bar](std::size_t done, std::size_t planned) {
        bar.show(static_cast<double>(done) / static_cast<double>(planned),
                 count_of(static_cast<std::int64_t>(done), "rerun"));
      };
    }
    const Inquest inquest = hold_inquest(scenario, find_app(scenario, app_), options);
    bar.wipe();
    if (json_) {
      console.out << inquest_json(inquest) << '\n';
    } else {
      print_inquest(console.out, inquest);
    }
    return ExitCode::kFine;
  }

 private:
  std::string path_;
  std::string app_;
  ScenarioOptions scenario_options_;
  int jobs_ = 0;
  bool no_fixes_ = false;
  bool json_ = false;
  bool every_heartbeat_ = false;
};

}  // namespace

std::unique_ptr<Command> make_why_command() { return std::make_unique<WhyCommand>(); }

}  // namespace fairway
