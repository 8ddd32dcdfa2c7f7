#include "sim/cli/options/import_output.h"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <ostream>

#include "scheduler/base/quantities.h"
#include "sim/analysis/replay/pace_fit.h"
#include "sim/analysis/replay/replay_check.h"
#include "sim/import/assemble/queue_outline.h"
#include "sim/import/import.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/io/files/spill_stream.h"
#include "sim/io/text/dates.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/text.h"
#include "sim/report/run/run_json.h"
#include "sim/scenario/config_files/config_files.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {
namespace {

using Kind = ImportNotes::Kind;
constexpr std::pair<Kind, const char*> kSections[] = {
    {Kind::kRead, "Read"}, {Kind::kSkipped, "Skipped"}, {Kind::kAssumed, "Assumed"}};
constexpr int kMostNotesShown = 25;

Resources total_of(const Scenario& scenario) {
  Resources total;
  for (const NodeSpec& node : scenario.nodes) total += node.size;
  return total;
}

void print_account(std::ostream& out, const Findings& findings, const ImportedScenario& result,
                   const std::string& path) {
  for (const auto& [kind, title] : kSections) {
    int count = 0;
    for (const ImportNotes::Note& note : findings.notes.all()) {
      if (note.kind != kind) continue;
      if (count++ == 0) out << title << ":\n";
      if (count <= kMostNotesShown) out << "  " << printable(note.sentence()) << '\n';
    }
    if (count > kMostNotesShown) out << "  and " << count - kMostNotesShown << " more, which --json lists\n";
  }
  const Scenario& scenario = result.draft.scenario;
  out << fmt::format(
      "Wrote {}: {} with {}, over {}; {}; {} with {}.\n", path == "-" ? "the scenario" : printable(path),
      count_of(scenario.workload->size(), "app"), count_of(result.tasks, "task"), describe_time(result.last_submit),
      count_of(static_cast<std::int64_t>(std::max<std::size_t>(1, result.draft.config.count())), "queue"),
      count_of(std::ssize(scenario.nodes), "node"), printable(scenario.types.describe(total_of(scenario))));
}

nlohmann::ordered_json account_json(const Findings& findings, const ImportedScenario& result, const std::string& path) {
  const Scenario& scenario = result.draft.scenario;
  const Resources total = total_of(scenario);
  nlohmann::ordered_json account{{"format_version", kJsonFormatVersion},
                                 {"output", path},
                                 {"files", findings.files},
                                 {"apps", scenario.workload->size()},
                                 {"tasks", result.tasks},
                                 {"last_submit_ms", result.last_submit},
                                 {"start", result.date ? nlohmann::ordered_json(spell_date(*result.date)) : nullptr},
                                 {"queues", std::max<std::size_t>(1, result.draft.config.count())},
                                 {"nodes", scenario.nodes.size()},
                                 {"memory_mb", total.memory_mib()},
                                 {"vcores", total.vcores() / scenario.types.scale(kVcores)},
                                 {"gpus", total.gpus() / scenario.types.scale(kGpus)}};
  for (const auto& [kind, title] : kSections) {
    auto& notes = account[lower_case(title)] = nlohmann::ordered_json::array();
    for (const ImportNotes::Note& note : findings.notes.all()) {
      if (note.kind == kind)
        notes.push_back({{"count", note.unit.empty() ? 1 : note.count}, {"text", note.sentence()}});
    }
  }
  return account;
}

/// As the next command will read it.
Scenario read_back(const ScenarioDraft& draft) {
  SpillStream text;
  write_scenario(text.out(), draft);
  return read_scenario_stream(text.in(), "the imported scenario");
}

std::string further_file(const Findings& findings, const ImportedScenario& result) {
  if (!lists_queues(findings.settings)) return "the scheduler's config files";
  if (findings.nodes.empty() && findings.node_history.empty()) return "the list of the nodes";
  return result.from_totals.empty() ? "" : "the ResourceManager's log, which has every container";
}

ReplayCheck fit_and_check(Findings& findings, ImportedScenario& result) {
  constexpr double kIdle = 0.05;
  Scenario& draft = result.draft.scenario;
  Scenario scenario = read_back(result.draft);
  if (const Paces paces = fit_paces(scenario, result.from_totals, result.tasks); !paces.empty()) {
    findings.notes.assumed("app", "that the replay shows to have waited for containers: the same work in more tasks",
                           std::ssize(paces));
    scenario.workload = with_paces(scenario.workload, paces);
    draft.workload = with_paces(draft.workload, paces);
  }
  ReplayCheck check = check_replay(scenario);
  draft.replay_check = check.verdict;
  if (const std::string file = further_file(findings, result); check.is_far_off && !file.empty()) {
    check.reasons.push_back("It would help to add " + file + ".");
  }
  if (check.use > 0 && check.use < kIdle && scenario.workload->size() >= 100) {
    check.reasons.push_back(
        fmt::format("The cluster is {} used, so hardly anything waits. --scale {:.0f} would make it a load of 70%.",
                    describe_percent(check.use), 0.7 / check.use));
  }
  return check;
}

}  // namespace

void ImportOutput::add_to(Usage& usage) {
  usage.options.push_back({"-o,--output", "FILE", "The scenario to write (default: standard output)", &path_});
  usage.options.push_back({"--split", "FOLDER",
                           "Write the cluster, the scheduler, the apps and the targets as files of their own",
                           &folder_});
  usage.options.push_back({"--json", "", "Give the account as one JSON document; needs -o", &json_});
  usage.options.push_back({"--jobs", "N", "At most this many threads; this command uses one", &jobs_});
}

void ImportOutput::open(Console& console) {
  if (!folder_.empty()) {
    if (path_ != "-") throw InputError{{"--split"}, "this names the files itself", "Leave out -o."};
    path_ = folder_ + "/scenario.yaml";
    std::error_code reported_by_open;
    std::filesystem::create_directories(folder_, reported_by_open);
  }
  if (json_ && path_ == "-") throw InputError{{"--json"}, "the scenario needs a file of its own", "Add -o FILE."};
  outputs_ = std::make_unique<OutputSet>(console);
  if (json_) outputs_->reserve_standard_output("--json");
  stream_ = &outputs_->open("-o", path_);
}

void ImportOutput::write(Findings& findings, const std::string& command, Console& console) {
  ImportedScenario result = assemble(findings, command);
  const bool replays = !skips_replay && result.draft.scenario.workload->has_recorded_times();
  const ReplayCheck check = replays ? fit_and_check(findings, result) : ReplayCheck{};
  if (check.is_far_off)
    console.warn({{}, "the replay is far from the record, so answers from this scenario may be too"});
  folder_.empty() ? write_scenario(*stream_, result.draft) : write_parts(findings, result.draft);
  outputs_->commit();
  if (json_) {
    nlohmann::ordered_json account = account_json(findings, result, path_);
    if (!check.verdict.empty()) {
      account["replay"] = {{"error", check.error},
                           {"far_off", check.is_far_off},
                           {"verdict", check.verdict},
                           {"reasons", check.reasons}};
    }
    console.out << json_text(account) << '\n';
  } else {
    print_account(outputs_->for_people(), findings, result, path_);
    if (!check.verdict.empty()) outputs_->for_people() << printable(check.verdict) << '\n';
    for (const std::string& reason : check.reasons) outputs_->for_people() << "  " << printable(reason) << '\n';
  }
}

void ImportOutput::write_parts(const Findings& findings, ScenarioDraft draft) {
  namespace fs = std::filesystem;
  const auto is_file = [](const std::string& path) { return fs::is_regular_file(path) && path != "/dev/stdin"; };
  const std::vector<std::string>& paths = findings.config_paths;
  if (!paths.empty() && std::ranges::all_of(paths, is_file) && !findings.options.anonymise) {
    // The operator's files stay the config, and only what they leave open is spelt out.
    const Properties stated = read_config_files(paths, {});
    const Scenario whole = read_back(draft);
    draft.config = {};
    for (const auto& [key, property] : whole.properties.entries()) {
      const Property* own = stated.find(key);
      if (own == nullptr && property.value.ends_with(".DefaultResourceCalculator")) continue;  // Hadoop's own default.
      if (own == nullptr || split_list(own->value) != split_list(property.value))
        draft.config.settings[key] = property.value;
    }
    for (const std::string& path : paths) draft.config_files.push_back(fs::proximate(path, folder_));
  }
  const std::string targets = "targets.yaml";
  if (!fs::exists(folder_ + "/" + targets)) {
    outputs_->open("--split", folder_ + "/" + targets)
        << "# What run checks and tune aims for, such as:\n# expect:\n#   - {queue: etl, wait-p95: {max: 2m}}\n";
  }
  write_scenario_parts(
      [&](const std::string& name) -> std::ostream& {
        return name == "scenario.yaml" ? *stream_ : outputs_->open("--split", folder_ + "/" + name);
      },
      draft, {targets});
}

Millis positive_time_of(const std::string& flag, const std::string& text) {
  const Millis time = parse_time(text).value_or(0);
  if (time == 0 || time == kForever)
    throw InputError{{flag}, quote(text) + " is not a positive time", "Write it as 90s, 15m or 2h."};
  return time;
}

}  // namespace fairway
