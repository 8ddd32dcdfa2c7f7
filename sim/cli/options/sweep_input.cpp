#include "sim/cli/options/sweep_input.h"

#include "scheduler/config/settings/config_view.h"
#include "sim/analysis/measures/typed_measure.h"
#include "sim/cli/version.h"
#include "sim/io/text/text.h"
#include "sim/scenario/unmodelled.h"

namespace fairway {

void SweepInput::add_to(Usage& usage) {
  usage.options.insert(usage.options.begin(), {"SCENARIO", "", "A scenario file", &path_, true});
  options_.add_to(usage);
  usage.options.push_back(
      {"--jobs", "N", "At most this many threads in each rank; by default one for each core", &jobs_});
  usage.options.push_back(
      {"--full-reruns", "", "Make every run from its start to its end: the same answer, more slowly", &full_reruns_});
}

Scenario SweepInput::load(const Warn& warn) const {
  Scenario scenario = read_scenario_file(path_, options_.overrides(), warn);
  for (const std::string& text : measures_) {
    TypedMeasure typed = TypedMeasure::read(split_list(text, " \t"), text, "--measure");
    if (typed.name != "*") {
      scenario.expectations.push_back(typed.without_bounds(scenario, "--measure"));
      continue;
    }
    const ConfigView config{scenario.properties};
    for (const std::string& path : config.queues()) {
      typed.name = path;
      if (config.children(path).empty()) scenario.expectations.push_back(typed.without_bounds(scenario, "--measure"));
    }
  }
  return scenario;
}

ExitCode SweepInput::run(Console& console,
                         const std::function<ExitCode(const Scenario&, Runner&, OutputSet&)>& work) const {
  if (jobs_ < 0) throw InputError{{"--jobs"}, "the number of jobs cannot be negative"};
  Runner runner{join_ranks(), jobs_, {.is_allowed = !full_reruns_}};
  if (!runner.is_leader()) {
    runner.serve([&] { return load({}); }, version());
    return ExitCode::kFine;
  }
  const Scenario scenario = load(console.warn);
  warn_of_unmodelled(scenario, console.warn);
  runner.lead(scenario, version());

  OutputSet outputs{console};
  const ExitCode code = work(scenario, runner, outputs);
  if (code == ExitCode::kFine) outputs.commit();
  console.out.flush();  // While the ranks still run, so that the launcher passes it on.
  return code;
}

}  // namespace fairway
