#include "sim/cli/commands/import_command.h"

#include <filesystem>

#include "sim/cli/options/import_output.h"
#include "sim/import/fetch.h"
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
        {"fairway import http://resourcemanager:8088 --save records -o cluster.yaml",
         "fairway import nodes.json scheduler-conf.json apps.json -o cluster.yaml",
         "fairway import resourcemanager.log* capacity-scheduler.xml --from 8h --to 12h -o morning.yaml"},
        {{"FILE", "",
          "A ResourceManager's address; or replies, logs, configs, traces, Kubernetes objects, or folders of them",
          &paths_, true},
         {"--format", "NAME", "Read every file as one of: " + formats, &options_.format},
         {"--from", "TIME", "Start here: a time from the first submission, or a date", &options_.from},
         {"--to", "TIME", "Leave out the apps submitted from here on", &options_.to},
         {"--scale", "FACTOR", "Submit this many times the apps", &options_.scale},
         {"--anonymise", "", "Number the apps, users, queues, nodes, racks and labels", &options_.anonymise},
         {"--seed", "N", "For offsets within a second, --scale and synthetic loads (default: 1)", &options_.seed},
         {"--duration", "TIME", "The run time of jobs whose files give none", &duration_},
         {"--policy", "NAME", "The scenario's policy (default: what suits the files)", &options_.policy},
         {"--release", "VERSION", "The cluster's Hadoop, such as 3.3 or emr-7.0 (default: what the files say)",
          &options_.release},
         {"--column", "OURS=THEIRS", "Name a column of a table of jobs; may be repeated", &options_.columns},
         {"--as-manifests", "", "Read Kubernetes objects as jobs to submit, without their status",
          &options_.as_manifests},
         {"--strict", "", "Refuse an unreadable file, line or app instead of skipping it", &options_.strict},
         {"--no-replay", "", "Do not replay the scenario to check it against the record", &output_.skips_replay},
         {"--save", "FOLDER", "Keep the fetched replies there", &save_folder_},
         {"--cacert", "FILE", "Trust this certificate authority when fetching", &certificates_}}};
    output_.add_to(usage);
    return usage;
  }

  ExitCode execute(Console& console) override {
    if (!(options_.scale > 0 && options_.scale <= 1e6))
      throw InputError{{"--scale"}, "the factor must be above 0, and at most a million"};
    if (!duration_.empty()) options_.duration = positive_time_of("--duration", duration_);
    std::vector<std::string> urls;
    std::ranges::copy_if(paths_, std::back_inserter(urls), is_url);
    std::erase_if(paths_, is_url);
    if (urls.size() > 1)
      throw InputError{{}, "a scenario is of one cluster", "Give one address; a standby leads to the active manager."};
    if (urls.empty() && !save_folder_.empty())
      throw InputError{{"--save"}, "nothing is fetched", "Give the ResourceManager's address."};
    const std::vector<std::string> files = files_under(paths_);
    output_.open(console);
    Findings findings{options_};
    std::vector<FetchedFile> fetched;
    if (!urls.empty()) fetched = fetch_records(urls.front(), certificates_, findings.notes);
    if (!save_folder_.empty()) save(fetched, console);
    read_files(files, std::move(fetched), import_formats(), findings);
    output_.write(findings, "import", console);
    return ExitCode::kFine;
  }

 private:
  /// At once, so that the replies are there to look at if the import fails.
  void save(const std::vector<FetchedFile>& replies, Console& console) const {
    std::error_code reported_by_open;
    std::filesystem::create_directories(save_folder_, reported_by_open);
    OutputSet outputs{console};
    for (const FetchedFile& reply : replies) outputs.open("--save", save_folder_ + "/" + reply.name) << reply.bytes;
    outputs.commit();
  }

  std::vector<std::string> paths_;
  std::string save_folder_;
  std::string certificates_;
  ImportOptions options_;
  std::string duration_;
  ImportOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace fairway
