#include "sim/import/generate/load_description.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "scheduler/base/quantities.h"
#include "sim/import/formats/json_fields.h"
#include "sim/io/documents/yaml_reader.h"
#include "sim/io/text/text.h"
#include "sim/scenario/reading/cluster_reader.h"
#include "sim/scenario/reading/scheduler_reader.h"
#include "sim/scenario/reading/stage_reader.h"

namespace fairway {
namespace {

constexpr std::string_view kTopKeys[] = {"span", "seed", "load",     "apps-per-hour", "daily-swing",
                                         "peak", "mix",  "failures", "cluster",       "scheduler"};
constexpr std::string_view kKindKeys[] = {"name",     "share", "kind",       "queue",       "users",
                                          "priority", "label", "count",      "duration",    "memory",
                                          "vcores",   "gpus",  "checkpoint", "restart-cost"};
constexpr std::string_view kSpreadKeys[] = {"median", "p95", "max"};
constexpr std::string_view kFailureKeys[] = {"every", "down"};
constexpr std::string_view kStyles[] = {"batch", "elastic", "gang"};

using ValueReader = std::function<std::int64_t(const YamlField&)>;

Spread read_spread(const YamlField& field, const ValueReader& read) {
  const auto value = [&](const YamlField& given) { return static_cast<double>(read(given)); };
  const YamlNode& map = *field.value;
  if (!map.is_map()) {
    Spread choices;
    for (const YamlNode* item : field.items()) choices.values.push_back(value({field.key, item, item->line}));
    if (choices.values.empty()) field.fail_expecting("a value, some values or {median: ..., p95: ...}");
    return choices;
  }
  map.check_keys(quote(field.key), kSpreadKeys);
  const double median = value(map.require("median", quote(field.key)));
  const double p95 = value(map.require("p95", quote(field.key)));
  if (median <= 0 || p95 < median) field.fail("the median must be above 0, and at most the p95");
  const YamlField* most = map.find("max");
  return Spread::heavy_tailed(median, p95, most == nullptr ? 10 * p95 : value(*most));
}

double fraction(const YamlField& field, double most) {
  const auto value = parse_fraction(field.text());
  if (!value || *value > most) field.fail_expecting(fmt::format("from 0 to {}, or a percentage with its sign", most));
  return *value;
}

AppKind read_kind(const YamlNode& map) {
  map.check_keys("an entry of the mix", kKindKeys);
  AppKind kind;
  if (const auto* field = map.find("kind")) {
    kind.style = static_cast<AppKind::Style>(std::ranges::find(kStyles, field->one_of(kStyles)) - std::begin(kStyles));
  }
  kind.queue = name_at(map, "queue");
  kind.name = name_at(map, "name", kind.queue.empty() ? kind.name : kind.queue);
  kind.label = read_label(map);
  if (const auto* field = map.find("share")) kind.share = fraction(*field, 1e6);
  if (const auto* field = map.find("priority")) kind.priority = field->whole(0, INT32_MAX);
  if (const auto* field = map.find("checkpoint")) kind.checkpoint = field->finite_time();
  if (const auto* field = map.find("restart-cost")) kind.restart_cost = field->finite_time();
  if (const auto* field = map.find("users"); field != nullptr && !parse_whole(field->value->text)) {
    kind.users = field->names();
  } else if (field != nullptr) {
    for (std::int64_t user = field->whole(1, 100'000); user > 0; --user)
      kind.users.push_back(fmt::format("{}-user{}", kind.name, user));
    std::ranges::reverse(kind.users);
  }
  const auto whole = [](std::int64_t least, std::int64_t most) {
    return [=](const YamlField& field) { return field.whole(least, most); };
  };
  if (const auto* field = map.find("count")) kind.count = read_spread(*field, whole(1, kMostTasksPerStage / 10));
  if (const auto* field = map.find("duration")) kind.duration = read_spread(*field, &YamlField::finite_time);
  if (const auto* field = map.find("memory")) kind.memory = read_spread(*field, &YamlField::memory_mib);
  if (const auto* field = map.find("vcores")) kind.vcores = read_spread(*field, whole(1, kMostCores / 10));
  if (const auto* field = map.find("gpus")) kind.gpus = read_spread(*field, whole(0, kMostCores / 10));
  return kind;
}

void read_arrivals(const YamlNode& root, LoadDescription& load) {
  if (const auto* field = root.find("span")) load.span = field->finite_time();
  if (const auto* field = root.find("seed")) load.seed = field->whole(0, INT64_MAX);
  if (const auto* field = root.find("load")) load.load = fraction(*field, 10);
  if (const auto* field = root.find("daily-swing")) load.daily_swing = fraction(*field, 1);
  if (const auto* field = root.find("peak")) load.peak = field->finite_time();
  if (const auto* field = root.find("apps-per-hour")) {
    if (root.find("load") != nullptr) field->fail("give 'load' or 'apps-per-hour', not both");
    load.apps_per_hour = field->number();
    if (load.apps_per_hour <= 0) field->fail_expecting("above 0");
  }
}

/// These two sections are a scenario's own.
void read_cluster_and_scheduler(const YamlNode& root, Findings& findings, const Warn& warn) {
  Scenario scenario{*root.file};
  SizeReader sizes{findings.types};
  const YamlNode& cluster = child_at(root, "cluster");
  ClusterReader{scenario, sizes}.read_cluster(cluster);
  const bool has_links =
      std::ranges::any_of(scenario.nodes, [](const NodeSpec& node) { return node.gpu_links != nullptr; });
  if (has_links || scenario.gpu_release != 0)
    warn({cluster.origin(), "'gpu-links' and 'gpu-release' are not copied", "Add them to the scenario."});
  findings.nodes.insert(findings.nodes.end(), scenario.nodes.begin(), scenario.nodes.end());
  findings.shared_labels.insert(scenario.shared_labels.begin(), scenario.shared_labels.end());
  findings.heartbeat_ms = scenario.heartbeat_ms;
  findings.heartbeat_seed = scenario.heartbeat_seed;

  read_scheduler(child_at(root, "scheduler"), {}, warn, scenario);
  findings.policy = scenario.policy;
  findings.placement = scenario.placement;
  findings.version = text_at(child_at(root, "scheduler"), "release");
  if (child_at(root, "scheduler").find("scheduling") != nullptr || !findings.version.empty())
    findings.scheduling = scenario.scheduling;
  findings.has_own_config = scenario.config_files.empty() && findings.settings.entries().empty();
  for (const auto& [key, property] : scenario.properties.entries()) {
    const bool is_friendly_default = property.origin.file == scenario.file && property.origin.line == 0;
    if (!is_friendly_default) findings.settings.set(key, property.value, property.origin);
  }
}

}  // namespace

Spread Spread::heavy_tailed(double median, double p95, double most) {
  constexpr double kNormalP95 = 1.6448536;
  return {{median}, std::log(p95 / median) / kNormalP95, most};
}

double Spread::draw(Draws& draws) const {
  if (sigma > 0) return std::min(draws.log_normal(values.front(), sigma), most);
  return values[static_cast<std::size_t>(draws.below(std::ssize(values)))];
}

bool is_load_description(std::string_view head) {
  return std::ranges::any_of(split_list(head, "\n"), [](const std::string& line) {
    const std::string key = line.substr(0, line.find(':'));
    return key != line && std::ranges::count(kTopKeys, key.substr(key.starts_with('{') ? 1 : 0)) > 0;
  });
}

LoadDescription read_load_description(InputFile& file, Findings& findings, const Warn& warn) {
  YamlReader yaml{file.byte_stream(), file.path()};
  const YamlNode* document = yaml.next_document();
  if (document == nullptr) file.fail("the description is empty");
  const YamlNode& root = *document;
  root.check_keys("a description of a load", kTopKeys);
  LoadDescription load;
  read_arrivals(root, load);
  for (const YamlNode* entry : items_at(root, "mix")) load.mix.push_back(read_kind(*entry));
  if (!load.mix.empty() && std::ranges::count(load.mix, 0.0, &AppKind::share) == std::ssize(load.mix))
    root.fail("every share of the mix is 0");
  if (const auto* failures = root.find("failures")) {
    failures->value->check_keys("'failures'", kFailureKeys);
    const YamlField& every = failures->value->require("every", "'failures'");
    load.failure_every = every.finite_time();
    if (load.failure_every < 1000) every.fail_expecting("at least 1s");
    if (const auto* down = failures->value->find("down")) load.failure_lasts = down->time();
  }
  read_cluster_and_scheduler(root, findings, warn);
  return load;
}

}  // namespace fairway
