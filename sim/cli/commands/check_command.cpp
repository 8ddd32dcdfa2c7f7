#include "sim/cli/commands/check_command.h"

#include <ostream>

#include "sim/analysis/check/check.h"
#include "sim/cli/options/check_input.h"
#include "sim/cli/options/scenario_options.h"
#include "sim/io/files/output_file.h"
#include "sim/report/check/check_report.h"

namespace fairway {
namespace {

class CheckCommand final : public Command {
 public:
  Usage usage() override {
    Usage usage{
        .name = "check",
        .summary = "Show what a config really gives each queue, and what in it is likely a mistake",
        .examples = {"fairway check capacity-scheduler.xml yarn-site.xml --cluster count=20,memory=128Gi,vcores=32",
                     "fairway check scenario.yaml --strict"},
        .options = {{"FILE", "", "A scenario, or config files, of which later ones win", &files_, true},
                    {"--cluster", "NODES",
                     "A group of nodes, as count=4,memory=64Gi,vcores=16,gpus=8,label=gpu, or a scenario file to take "
                     "the nodes of; may be repeated",
                     &cluster_},
                    {"--strict", "", "Exit with 1 if there is any finding", &strict_},
                    {"--json", "", "Print one JSON document", &json_},
                    {"--queues", "FILE", "Write each queue's limits as CSV", &queues_path_}}};
    scenario_options_.add_to(usage);
    return usage;
  }

  ExitCode execute(Console& console) override {
    const bool table_takes_output = OutputFile::names_standard_output(queues_path_);
    if (table_takes_output && json_)
      throw InputError{{"--queues"}, "--json needs standard output for itself", "name a file"};
    const CheckInput input = read_check_input(files_, cluster_, scenario_options_.overrides(), console.warn);
    if (!queues_path_.empty() && !input.has_cluster) {
      throw InputError{{"--queues"},
                       "the table holds amounts, which need a cluster",
                       "add --cluster count=20,memory=128Gi,vcores=32"};
    }
    const CheckReport report = check_scenario(input.scenario, console.warn);
    if (!queues_path_.empty() && !report.refusal) {
      OutputFile table{queues_path_, "--queues"};
      write_queues_table(table_takes_output ? console.out : table.stream(), input.scenario, report.starting);
      table.commit();
    }
    if (json_) {
      write_check_json(console.out, report);
    } else {
      write_check_text(table_takes_output ? console.err : console.out, report);
    }
    if (report.refusal) {
      console.out.flush();
      throw InputError{*report.refusal};
    }
    return strict_ && !report.findings.empty() ? ExitCode::kFailed : ExitCode::kFine;
  }

 private:
  std::vector<std::string> files_;
  std::vector<std::string> cluster_;
  std::string queues_path_;
  bool strict_ = false;
  bool json_ = false;
  ScenarioOptions scenario_options_;
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace fairway
