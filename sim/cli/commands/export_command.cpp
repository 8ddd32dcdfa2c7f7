#include "sim/cli/commands/export_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scheduler/config/settings/keys.h"
#include "scheduler/policies.h"
#include "sim/analysis/diff/side_effects.h"
#include "sim/cli/options/output_set.h"
#include "sim/cli/options/scenario_options.h"
#include "sim/engine/simulation.h"
#include "sim/import/formats/json_fields.h"
#include "sim/io/documents/json_reader.h"
#include "sim/io/text/figures.h"
#include "sim/io/text/printable.h"
#include "sim/io/text/text.h"
#include "sim/report/export/config_rewriter.h"
#include "sim/report/export/export_forms.h"
#include "sim/report/render/table.h"
#include "sim/report/run/run_json.h"
#include "sim/scenario/config_files/config_files.h"
#include "sim/scenario/reading/scenario_reader.h"

namespace fairway {
namespace {

/// The config that `tune --json` found, or the best fix of `why --json`.
void add_saved_answer(const std::string& path, ScenarioChange& change) {
  InputFile file{path};
  JsonReader{[&](const YamlNode& answer) {
    if (text_at(answer, "passed") == "false")
      answer.fail("this search found no config that passes", "Give the settings with --set.");
    const auto fixes = items_at(answer, "fixes");
    if (answer.find("changes") == nullptr && fixes.empty())
      answer.fail("this is no answer of 'tune --json', or of 'why --json' with a fix");
    for (const YamlNode* each : items_at(answer, "changes"))
      change.assign(name_at(*each, "key"), std::string{text_at(*each, "to")}, each->origin());
    if (fixes.empty()) return;
    for (const YamlField& field : child_at(*fixes.front(), "set").fields)
      change.assign(std::string{field.key}, std::string{field.text()}, field.origin());
  }}.read(file);
}

class ExportCommand final : public Command {
 public:
  Usage usage() override {
    Usage usage{
        .name = "export",
        .summary = "Write a config in the form in which it is applied",
        .examples = {"fairway export scenario.yaml --set etl.user-limit-factor=2 --as xml -o capacity-scheduler.xml",
                     "fairway export scenario.yaml --answer tuned.json --as mutation -o change.xml --undo back.xml"},
        .options = {{"SCENARIO", "", "A scenario file", &path_, true},
                    {"--as", "FORM", "xml (the default), mutation, emr or ambari", &form_},
                    {"-o,--output", "FILE", "The file to write (default: standard output)", &output_},
                    {"--site", "FILE", "With xml and mutation, write yarn-site.xml here", &site_},
                    {"--undo", "FILE", "Write the way back, in the same form", &undo_},
                    {"--undo-site", "FILE", "Write yarn-site.xml as it was", &undo_site_},
                    {"--answer", "FILE", "Take the change from what tune --json or why --json printed", &answer_}}};
    options_.add_to(usage);
    usage.options.push_back({"--json", "", "Give the account as one JSON document; needs -o", &json_});
    usage.options.push_back({"--jobs", "N", "At most this many threads; this command uses one", &jobs_});
    return usage;
  }

  ExitCode execute(Console& console) override {
    form_ = lower_case(form_);
    if (std::ranges::count(split_list("xml,mutation,emr,ambari"), form_) == 0)
      throw InputError{{"--as"}, "there is no form '" + form_ + "'", "use xml, mutation, emr or ambari"};
    ScenarioChange change = options_.overrides();
    if (!answer_.empty()) add_saved_answer(answer_, change);
    const Scenario after = read_scenario_file(path_, change, console.warn);
    const Scenario before = change.flags().empty() ? after : read_scenario_file(path_);
    starting_queues(after, console.warn);  // Refuses what the scheduler would.
    if (!policy_named(after.policy).has_user_limits) {
      console.warn({{path_},
                    fmt::format("these forms are Hadoop's, and it does not have the {} policy or its own settings",
                                after.policy)});
    }
    const ConfigChanges changes = changes_between(before.properties, after.properties);
    if (form_ == "mutation" && changes.empty())
      throw InputError{{"--as"}, "a mutation needs a change", "add --set, --config or --answer"};
    changes_site_ =
        std::ranges::any_of(changes, [](const auto& entry) { return part_of(entry.first) == ConfigPart::kSite; });
    if (changes_site_ && site_.empty() && (form_ == "xml" || form_ == "mutation")) {
      console.warn({{},
                    "part of this change belongs in yarn-site.xml, and is not in this file",
                    "add --site FILE to write that too"});
    }
    const std::string refusal = refresh_refusal(before, after);
    if (!refusal.empty())
      console.warn({{}, "a running cluster would refuse to refresh its queues to this config: " + refusal});

    if (const std::string back = undo_.empty() ? "" : refresh_refusal(after, before); !back.empty())
      console.warn({{}, "a running cluster would refuse the way back: " + back});
    if (form_ != "mutation" || !site_.empty()) warn_of_scenario_settings(before, changes, console.warn);

    OutputSet outputs{console};
    if (json_) outputs.reserve_standard_output("--json");
    const bool with_site = changes_site_ || changes.empty();
    outputs.open("-o", output_) << document(before, after, with_site, console.warn);
    if (!undo_.empty()) outputs.open("--undo", undo_) << document(after, before, with_site, console.warn);
    if (!site_.empty())
      outputs.open("--site", site_) << ConfigRewriter{after, ConfigPart::kSite}.rewrite({}, console.warn).text;
    if (!undo_site_.empty())
      outputs.open("--undo-site", undo_site_)
          << ConfigRewriter{before, ConfigPart::kSite}.rewrite({}, console.warn).text;
    json_ ? write_account_json(console.out, before, changes, refusal)
          : write_account(outputs.for_people(), before, changes, refusal);
    outputs.commit();
    return ExitCode::kFine;
  }

 private:
  [[nodiscard]] std::string document(const Scenario& from, const Scenario& to, bool with_site, const Warn& warn) const {
    if (form_ == "xml") return ConfigRewriter{to, ConfigPart::kScheduler}.rewrite({}, warn).text;
    if (form_ == "mutation") return mutation_xml(from.properties, to.properties);
    return form_ == "emr" ? emr_json(to, with_site) : ambari_json(to, with_site);
  }

  /// Whole files hold what was simulated, and an import may have assumed some of that.
  static void warn_of_scenario_settings(const Scenario& before, const ConfigChanges& changes, const Warn& warn) {
    const Properties stated = read_config_files(before.config_files, {});
    std::vector<std::string> keys;
    for (const auto& [key, property] : before.properties.entries()) {
      const Property* own = stated.find(key);
      if (!changes.contains(key) && (own == nullptr || own->value != property.value)) keys.push_back(short_key(key));
    }
    if (keys.empty()) return;
    warn({{before.file},
          fmt::format("the result also has {} of the scenario that no config file states, such as {}",
                      count_of(std::ssize(keys), "setting"), keys.front()),
          "compare the result with the cluster's own files before you apply it"});
  }

  static const char* file_of(const std::string& key) {
    return part_of(key) == ConfigPart::kSite ? "yarn-site.xml" : "capacity-scheduler.xml";
  }

  static bool restarts(const ConfigChanges& changes, const std::string& refusal) {
    return !refusal.empty() ||
           std::ranges::any_of(changes, [](const auto& entry) { return needs_restart(entry.first); });
  }

  void write_account(std::ostream& out, const Scenario& before, const ConfigChanges& changes,
                     const std::string& refusal) const {
    if (changes.empty()) return;
    Table table{{{"setting", Table::kNames}, {"from"}, {"to"}, {"file", Table::kWords}, {"needs", Table::kWords}}};
    for (const auto& [key, value] : changes) {
      const Property* old = before.properties.find(key);
      table.add_row({short_key(key), old == nullptr ? "unset" : old->value, value.value_or("unset"), file_of(key),
                     needs_restart(key) ? "restart" : "refresh"});
    }
    write_text(out, table);
    out << '\n'
        << (restarts(changes, refusal) ? "Apply it, and then restart the ResourceManager."
            : form_ == "xml"           ? "Put it in place, and then run: yarn rmadmin -refreshQueues"
            : form_ == "mutation"      ? "PUT it as application/xml to /ws/v1/cluster/scheduler-conf."
                                       : "Apply it. A refresh of the queues is enough.")
        << '\n';
    if (changes_site_ && (form_ == "emr" || form_ == "ambari"))
      out << "It replaces all of yarn-site, so the scenario's config files must hold all that yours sets.\n";
  }

  void write_account_json(std::ostream& out, const Scenario& before, const ConfigChanges& changes,
                          const std::string& refusal) const {
    using Json = nlohmann::ordered_json;
    Json account{{"format_version", kJsonFormatVersion},
                 {"form", form_},
                 {"output", output_},
                 {"needs_restart", restarts(changes, refusal)},
                 {"changes", Json::array()}};
    for (const auto& [key, value] : changes) {
      const Property* old = before.properties.find(key);
      account["changes"].push_back({{"key", key},
                                    {"from", old == nullptr ? Json{} : Json(old->value)},
                                    {"to", value ? Json(*value) : Json{}},
                                    {"file", file_of(key)},
                                    {"needs_restart", needs_restart(key)}});
    }
    if (!refusal.empty()) account["refresh_refused"] = refusal;
    out << json_text(account) << '\n';
  }

  std::string path_;
  std::string form_ = "xml";
  std::string output_ = "-";
  std::string site_;
  std::string undo_;
  std::string undo_site_;
  std::string answer_;
  ScenarioOptions options_;
  int jobs_ = 1;
  bool json_ = false;
  bool changes_site_ = false;
};

}  // namespace

std::unique_ptr<Command> make_export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace fairway
