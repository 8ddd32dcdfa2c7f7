#include "sim/scenario/reading/scenario_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "sim/io/documents/yaml_reader.h"
#include "sim/io/files/input_file.h"
#include "sim/io/text/text.h"
#include "sim/scenario/app_table/app_table.h"
#include "sim/scenario/reading/app_list.h"
#include "sim/scenario/reading/cluster_reader.h"
#include "sim/scenario/reading/expectation_reader.h"
#include "sim/scenario/reading/scheduler_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kTopKeys[] = {"cluster", "scheduler", "apps",    "events",     "expect",
                                         "until",   "groups",    "version", "description"};
constexpr const char* kExampleCluster = "Add 'cluster: {nodes: [{count: 4, memory: 64Gi, vcores: 16}]}'.";

class ScenarioReader {
 public:
  ScenarioReader(std::istream& input, const std::string& path, const ScenarioOverrides& overrides, const Warn& warn)
      : yaml_{input, path}, overrides_{overrides}, warn_{warn ? warn : [](const Diagnostic&) {}} {
    scenario_.file = path;
  }

  Scenario read() {
    yaml_.stream_list("apps", [&](const YamlNode& app) { apps_.add(app); });
    const YamlNode* root = yaml_.next_document();
    if (root == nullptr || root->is_null())
      throw InputError{{scenario_.file}, "the scenario is empty", kExampleCluster};
    read_sections(*root);
    while (const YamlNode* extra = yaml_.next_document()) {
      if (!extra->is_null()) extra->fail("a second YAML document starts here", "Keep one scenario in each file.");
    }
    return std::move(scenario_);
  }

 private:
  void read_sections(const YamlNode& root) {
    check_top_level(root);
    if (const auto* field = root.find("until")) scenario_.until = field->time();
    if (const auto* field = root.find("groups")) {
      for (const YamlField& user : field->fields()) scenario_.groups[std::string{user.key}] = user.names();
    }
    if (const auto* field = root.find("apps")) read_unstreamed_apps(*field);
    const auto workload = apps_.finish(scenario_.until);
    scenario_.workload = workload;
    read_nodes(root);
    apps_.check_places(scenario_, warn_);

    static constexpr YamlNode kNoKeys;
    const YamlField* section = root.find("scheduler");
    const YamlNode& scheduler = section == nullptr ? kNoKeys : *section->value;
    read_scheduler(scheduler, overrides_, warn_, scenario_);
    const YamlField* own_policy = scheduler.find("policy");
    is_switched_ = own_policy != nullptr && lower_case(own_policy->text()) != scenario_.policy;
    check_placement(scheduler.find("placement"));
    if (const Property* types = scenario_.properties.find("yarn.resource-types")) {
      for (const std::string& name : split_list(types->value)) sizes_.declare(name, types->origin);
    }
    settle_fractions(*workload);
    if (const auto* field = root.find("expect")) scenario_.expectations = read_expectations(*field, scenario_.types);
  }

  void check_top_level(const YamlNode& root) const {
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
      if (yaml_.defines_anchors(field.key) && suggest(field.key, {std::begin(kTopKeys), std::end(kTopKeys)}).empty()) {
        continue;
      }
      fail_unknown_key(field, "a scenario", kTopKeys);
    }
  }

  void read_unstreamed_apps(const YamlField& field) {
    if (field.value->is_scalar()) {
      scenario_.apps_file = path_beside(scenario_.file, field.name(), field);
      read_app_table(
          scenario_.apps_file, [&](const YamlNode& app) { apps_.add(app); }, warn_);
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
    if (scenario_.placement.empty() || scenario_.policy != "capacity" || apps_.has_gangs()) return;
    const bool from_file = field != nullptr && !overrides_.placement;
    const Diagnostic problem{
        from_file ? field->origin() : Origin{"--placement"},
        "a placement has no effect under the capacity policy without gangs: the node that calls decides",
        "Remove it, or use 'policy: hdrf'."};
    if (!from_file || !is_switched_) throw InputError{problem};
    warn_({problem.origin, problem.cause});
    scenario_.placement.clear();
  }

  void settle_fractions(PackedWorkload& workload) {
    if (const auto& origin = sizes_.first_fraction()) {
      if (scenario_.policy != "capacity") return scenario_.types.allow_fractions();
      const std::string cause = "the capacity policy, like YARN, has only whole vcores and GPUs";
      if (!is_switched_) throw InputError{*origin, cause, "Round it up, or use 'policy: hdrf'."};
      warn_({*origin, cause + ", so fractions are rounded up"});
    }
    workload.drop_fractions();
    for_each_node(scenario_, [](NodeSpec& node) { to_whole_units(node.size); });
  }

  YamlReader yaml_;
  const ScenarioOverrides& overrides_;
  Warn warn_;
  Scenario scenario_;
  SizeReader sizes_{scenario_.types};
  AppList apps_{sizes_};
  bool is_switched_ = false;  ///< To another policy by the command line, which must work on any scenario.
};

}  // namespace

Scenario read_scenario_file(const std::string& path, const ScenarioOverrides& overrides, const Warn& warn) {
  InputFile file{path};
  return ScenarioReader{file.byte_stream(), path, overrides, warn}.read();
}

Scenario read_scenario_text(std::string_view text, const ScenarioOverrides& overrides, const Warn& warn,
                            const std::string& path) {
  std::istringstream input{std::string{text}};
  return ScenarioReader{input, path, overrides, warn}.read();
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
