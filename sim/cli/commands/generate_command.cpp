#include "sim/cli/commands/generate_command.h"

#include <fmt/format.h>

#include "scheduler/base/quantities.h"
#include "sim/cli/options/import_output.h"
#include "sim/import/generate/generator.h"
#include "sim/import/import.h"
#include "sim/io/documents/yaml_node.h"

namespace fairway {
namespace {

class GenerateCommand final : public Command {
 public:
  Usage usage() override {
    Usage usage{
        "generate",
        "Make a scenario with a seeded random workload",
        {"fairway generate capacity-scheduler.xml -o first.yaml", "fairway generate load.yaml --seed 7 -o week.yaml"},
        {{"FILE", "", "A description of a load, an SLS synthetic load, config files or lists of nodes", &paths_},
         {"--seed", "N", "The same seed gives the same scenario (default: the file's, or 1)", &options_.seed},
         {"--span", "TIME", "For how long apps arrive (default: 1d)", &span_},
         {"--load", "SHARE", "The mean demand, as a share of the cluster (default: 0.7)", &load_},
         {"--release", "VERSION", "The cluster's Hadoop, such as 3.3 or emr-7.0", &options_.release}}};
    output_.add_to(usage);
    return usage;
  }

  ExitCode execute(Console& console) override {
    output_.open(console);
    options_.strict = true;
    Findings findings{options_};
    std::unique_ptr<InputFile> description;
    read_files(paths_, {}, import_formats(), findings, [&](std::unique_ptr<InputFile>& file) {
      if (!is_load_description(file->head())) return;
      if (description) file->fail("this is a second description of a load", "Give one.");
      description = std::move(file);
    });

    if (findings.apps.size() == 0) {
      LoadDescription load =
          description ? read_load_description(*description, findings, console.warn) : LoadDescription{};
      apply_flags(load);
      generate_load(load, findings);
      output_.write(findings, fmt::format("generate --seed {}", load.seed), console);
    } else if (description || !span_.empty() || !load_.empty()) {
      throw InputError{{},
                       "these files have their own apps, so a description, --span and --load do not apply",
                       "Leave those out, or change the load with 'fairway import --scale'."};
    } else {
      output_.write(findings, "generate", console);
    }
    return ExitCode::kFine;
  }

 private:
  void apply_flags(LoadDescription& load) const {
    load.seed = options_.seed.value_or(load.seed);
    if (!span_.empty()) load.span = positive_time_of("--span", span_);
    if (load_.empty()) return;
    load.apps_per_hour.reset();
    load.load = parse_fraction(load_).value_or(0);
    if (load.load <= 0 || load.load > 10) {
      throw InputError{{"--load"}, quote(load_) + " is not a share above 0 and up to 10", "Write it as 0.7 or 70%."};
    }
  }

  std::vector<std::string> paths_;
  ImportOptions options_;
  std::string span_;
  std::string load_;
  ImportOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_generate_command() { return std::make_unique<GenerateCommand>(); }

}  // namespace fairway
