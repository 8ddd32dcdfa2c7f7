#include "sim/cli/options/sweep_input.h"

#include "sim/cli/version.h"
#include "sim/scenario/unmodelled.h"

namespace fairway {

void SweepInput::add_to(Usage& usage) {
  usage.options.insert(usage.options.begin(), {"SCENARIO", "", "A scenario file", &path_, true});
  options_.add_to(usage);
  usage.options.push_back(
      {"--jobs", "N", "At most this many threads in each rank; by default one for each core", &jobs_});
}

ExitCode SweepInput::run(Console& console,
                         const std::function<ExitCode(const Scenario&, Workers&, OutputSet&)>& work) const {
  if (jobs_ < 0) throw InputError{{"--jobs"}, "the number of jobs cannot be negative"};
  Workers workers{join_ranks(), jobs_};
  if (!workers.is_leader()) {
    workers.serve([&] { return read_scenario_file(path_, options_.overrides()); }, version());
    return ExitCode::kFine;
  }
  const Scenario scenario = read_scenario_file(path_, options_.overrides(), console.warn);
  warn_of_unmodelled(scenario, console.warn);
  workers.lead(scenario, version());

  OutputSet outputs{console};
  const ExitCode code = work(scenario, workers, outputs);
  if (code == ExitCode::kFine) outputs.commit();
  console.out.flush();  // While the ranks still run, so that the launcher passes it on.
  return code;
}

}  // namespace fairway
