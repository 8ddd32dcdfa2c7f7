#include "sim/cli/commands/import_command.h"

#include "sim/cli/options/import_output.h"
#include "sim/import/import.h"

namespace fairway {
namespace {

class ImportCommand final : public Command {
 public:
  Usage usage() override {
    std::string formats;
    for (const Format& format : import_formats()) formats.append(formats.empty() ? "" : ", ").append(format.name);
    Usage usage{
        "import",
        "Make a scenario from a cluster's own records or a public trace",
        {"fairway import nodes.json scheduler-conf.json apps.json -o cluster.yaml",
         "fairway import resourcemanager.log* capacity-scheduler.xml --from 8h --to 12h -o morning.yaml"},
        {{"FILE", "", "REST replies, logs, configs, traces or manifests, plain or gzipped; or folders of them", &paths_,
          true},
         {"--format", "NAME", "Read every file as one of: " + formats, &options_.format},
         {"--from", "TIME", "Start here: a time from the first submission, or a date", &options_.from},
         {"--to", "TIME", "Leave out the apps submitted from here on", &options_.to},
         {"--scale", "FACTOR", "Submit this many times the apps", &options_.scale},
         {"--anonymise", "", "Number the apps, users, queues, nodes, racks and labels", &options_.anonymise},
         {"--seed", "N", "For offsets within a second, --scale and synthetic loads (default: 1)", &options_.seed},
         {"--duration", "TIME", "The run time of jobs whose files give none", &duration_},
         {"--policy", "NAME", "The scenario's policy (default: what suits the files)", &options_.policy}}};
    output_.add_to(usage);
    return usage;
  }

  ExitCode execute(Console& console) override {
    if (!(options_.scale > 0 && options_.scale <= 1e6))
      throw InputError{{"--scale"}, "the factor must be above 0, and at most a million"};
    if (!duration_.empty()) options_.duration = positive_time_of("--duration", duration_);
    const std::vector<std::string> files = files_under(paths_);
    output_.open(console);
    Findings findings{options_};
    read_files(files, import_formats(), findings);
    output_.write(findings, "import", console);
    return ExitCode::kFine;
  }

 private:
  std::vector<std::string> paths_;
  ImportOptions options_;
  std::string duration_;
  ImportOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace fairway
