#include "sim/scenario/reading/scenario_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "scheduler/config/settings/keys.h"
#include "scheduler/policies.h"
#include "sim/io/documents/yaml_reader.h"
#include "sim/io/files/input_file.h"
#include "sim/io/text/text.h"
#include "sim/scenario/app_table/app_table.h"
#include "sim/scenario/reading/app_list.h"
#include "sim/scenario/reading/cluster_reader.h"
#include "sim/scenario/reading/expectation_reader.h"
#include "sim/scenario/reading/scenario_parts.h"
#include "sim/scenario/reading/scheduler_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kTopKeys[] = {"cluster", "scheduler", "apps",        "events", "expect",       "until",
                                         "groups",  "version",   "description", "prices", "replay-check", "include"};
constexpr const char* kExampleCluster = "Add 'cluster: {nodes: [{count: 4, memory: 64Gi, vcores: 16}]}'.";

class ScenarioReader {
 public:
  ScenarioReader(std::istream& input, const std::string& path, const ScenarioChange& change, const Warn& warn)
      : input_{input}, change_{change}, warn_{warn ? warn : [](const Diagnostic&) {}} {
    scenario_.file = path;
  }

  Scenario read() {
    ScenarioParts parts{scenario_.file, [&](const YamlNode& app) { apps_.add(app); },
                        [&](const YamlNode& part, const YamlReader& yaml) {
                          check_top_level(part, yaml);
                          if (const auto* field = part.find("apps")) read_unstreamed_apps(*field);
                        }};
    parts.read(input_, scenario_.file);
    for (const std::string& path : change_.added_files) parts.read(path);
    read_sections(parts.joined());
    parts.check_ends();
    return std::move(scenario_);
  }

 private:
  void read_sections(const YamlNode& root) {
    if (const auto* field = root.find("replay-check")) scenario_.replay_check = field->text();
    if (const auto* field = root.find("until")) scenario_.until = field->time();
    if (const auto* field = root.find("groups")) {
      for (const YamlField& user : field->fields()) scenario_.groups[std::string{user.key}] = user.names();
    }

    const auto workload = apps_.finish(scenario_.until);
    scenario_.workload = workload;
    read_nodes(root);
    apps_.check_places(scenario_, warn_);

    static constexpr YamlNode kNoKeys;
    const YamlField* section = root.find("scheduler");
    const YamlNode& scheduler = section == nullptr ? kNoKeys : *section->value;
    read_scheduler(scheduler, change_, warn_, scenario_);
    const YamlField* own_policy = scheduler.find("policy");
    is_switched_ = own_policy != nullptr && lower_case(own_policy->text()) != scenario_.policy;
    check_placement(scheduler.find("placement"));
    if (const Property* types = scenario_.properties.find("yarn.resource-types")) {
      for (const std::string& name : split_list(types->value)) sizes_.declare(name, types->origin);
    }
    settle_fractions(*workload);
    if (const auto* field = root.find("expect")) scenario_.expectations = read_expectations(*field, scenario_.types);
    if (const auto* field = root.find("prices")) read_prices(*field);
    change_cluster_and_workload(scenario_, change_, warn_);
  }

  void read_prices(const YamlField& map) {
    auto& prices = scenario_.prices.emplace();
    for (const YamlField& field : map.fields()) {
      const std::optional<double> price = parse_number(field.value->text);
      if (!price || *price < 0) field.fail_expecting("the price of an hour, as a plain number such as 0.04");
      prices[find_resource(scenario_.types, field.key, field)] = *price;
    }
  }

  static void check_top_level(const YamlNode& root, const YamlReader& yaml) {
    if (!root.is_map()) {
      root.fail("this is not a scenario, which is a YAML map with 'cluster' and 'apps'",
                "'fairway check' reads config files, and 'fairway import' makes a scenario from other files.");
    }
    if (const auto* version = root.find("version"); version != nullptr && version->number() != 1) {
      version->fail_expecting("1", "A later version needs a newer Fairway.");
    }
    for (const YamlField& field : root.fields) {
      if (std::ranges::count(kTopKeys, field.key) > 0 || field.key.starts_with("x-")) continue;
      // A key that holds templates may have any name but a misspelt one of ours.
      if (yaml.defines_anchors(field.key) && suggest(field.key, {std::begin(kTopKeys), std::end(kTopKeys)}).empty()) {
        continue;
      }
      fail_unknown_key(field, "a scenario", kTopKeys);
    }
  }

  void read_unstreamed_apps(const YamlField& field) {
    const YamlField* file = field.value->is_scalar() ? &field : field.value->find("file");
    if (file != nullptr) {
      static constexpr std::string_view kTableKeys[] = {"file", "columns"};
      if (file != &field) field.value->check_keys("'apps'", kTableKeys);
      ColumnMapping mapping;
      if (const YamlField* columns = field.value->find("columns")) {
        for (const YamlField& column : columns->fields()) mapping[std::string{column.key}] = column.name();
      }
      scenario_.apps_file = path_beside(*field.value->file, file->name(), *file);
      read_app_table(
          scenario_.apps_file, [&](const YamlNode& app) { apps_.add(app); }, warn_, mapping);
      apps_.start_dates_at_zero();
      return;
    }
    if (!field.value->is_list()) field.fail_expecting("a list or a file's name", "Start each app with '- '.");
    for (const YamlNode* app : field.items()) apps_.add(*app);
  }

  void read_nodes(const YamlNode& root) {
    ClusterReader reader{scenario_, sizes_};
    const YamlField* cluster = root.find("cluster");
    if (cluster != nullptr) reader.read_cluster(*cluster->value);
    if (const auto* field = root.find("events")) reader.read_events(*field);
    bool has_nodes = false;
    for_each_node(scenario_, [&](const NodeSpec&) { has_nodes = true; });
    if (has_nodes) return;
    throw InputError{cluster == nullptr ? root.origin() : cluster->origin(), "the cluster has no nodes",
                     kExampleCluster};
  }

  void check_placement(const YamlField* field) {
    if (scenario_.placement.empty() || policy_named(scenario_.policy).has_placements || apps_.has_gangs()) return;
    const bool from_file = field != nullptr && !change_.placement;
    const Diagnostic problem{
        from_file ? field->origin() : Origin{"--placement"},
        fmt::format("a placement has no effect under the {} policy without gangs: the node that calls decides",
                    scenario_.policy),
        fmt::format("Remove it, or use 'policy: {}'.", first_policy_with(&PolicyDescription::has_placements).name)};
    if (!from_file || !is_switched_) throw InputError{problem};
    warn_({problem.origin, problem.cause});
    scenario_.placement.clear();
  }

  void settle_fractions(PackedWorkload& workload) {
    if (const auto& origin = sizes_.first_fraction()) {
      if (is_switched_ || policy_named(scenario_.policy).has_fractions) return scenario_.types.allow_fractions();
      throw InputError{
          *origin, fmt::format("the {} policy, like YARN, has only whole vcores and GPUs", scenario_.policy),
          fmt::format("Round it up, or use 'policy: {}'.", first_policy_with(&PolicyDescription::has_fractions).name)};
    }
    workload.drop_fractions();
    for_each_node(scenario_, [](NodeSpec& node) { to_whole_units(node.size); });
  }

  std::istream& input_;
  const ScenarioChange& change_;
  Warn warn_;
  Scenario scenario_;
  SizeReader sizes_{scenario_.types};
  AppList apps_{sizes_};
  bool is_switched_ = false;  ///< To another policy by the command line, which must work on any scenario.
};

}  // namespace

Scenario read_scenario_file(const std::string& path, const ScenarioChange& change, const Warn& warn) {
  InputFile file{path};
  return ScenarioReader{file.byte_stream(), path, change, warn}.read();
}

Scenario read_scenario_text(std::string_view text, const ScenarioChange& change, const Warn& warn,
                            const std::string& path) {
  std::istringstream input{std::string{text}};
  return ScenarioReader{input, path, change, warn}.read();
}

Scenario read_scenario_stream(std::istream& input, const std::string& path) {
  return ScenarioReader{input, path, {}, {}}.read();
}

Properties parse_settings(const std::vector<std::string>& assignments) {
  const Origin origin{"--set"};
  Properties properties;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    const std::string key{strip_blanks(std::string_view{assignment}.substr(0, equals))};
    if (equals == std::string::npos || key.empty()) {
      throw InputError{origin, fmt::format("{} is not KEY=VALUE", quote(assignment)),
                       "Write it as yarn.scheduler.capacity.root.etl.capacity=60."};
    }
    properties.set(key, assignment.substr(equals + 1), origin);
  }
  return properties;
}

}  // namespace fairway
