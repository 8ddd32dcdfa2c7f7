#include "sim/analysis/diff/run_figures.h"

#include <algorithm>
#include <cmath>

#include "scheduler/base/quantities.h"
#include "scheduler/config/properties/property_table.h"
#include "sim/analysis/measures/group_statistics.h"
#include "sim/engine/simulation.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

void add_shares(const Scenario& scenario, RunSettings& settings) {
  const StartingQueues starting = starting_queues(scenario, [](const Diagnostic&) {});
  for (const QueueSummary& queue : starting.queues) {
    if (queue.parent == kNoId) continue;
    QueueSummary::Share sum;
    for (const QueueSummary::Share& share : queue.shares) {
      sum.guaranteed += share.guaranteed;
      sum.maximum += share.maximum;
    }
    settings["guarantee of " + queue.path] = scenario.types.describe(sum.guaranteed);
    settings["maximum of " + queue.path] = scenario.types.describe(sum.maximum);
  }
}

}  // namespace

RunSettings settings_of(const Scenario& scenario) {
  Resources total;
  for (const NodeSpec& node : scenario.nodes) total += node.size;
  RunSettings settings{{"policy", scenario.policy},
                       {"nodes", std::to_string(scenario.nodes.size())},
                       {"cluster", scenario.types.describe(total)},
                       {"heartbeat", spell_time(scenario.heartbeat_ms)},
                       {"apps", std::to_string(scenario.workload->size())},
                       {"events", std::to_string(scenario.events.size())}};
  if (scenario.release != Release{}) settings["release"] = scenario.release.name();
  if (scenario.scheduling != Scheduling::kHeartbeat) settings["scheduling"] = name_of(scenario.scheduling);
  if (!scenario.placement.empty()) settings["placement"] = scenario.placement;
  if (scenario.until != kForever) settings["until"] = spell_time(scenario.until);
  // No other property, since a site file may hold passwords and a diff is made to be posted.
  for (const auto& [key, property] : scenario.properties.entries()) {
    if (bears_on_scheduling(key)) settings[key] = strip_blanks(property.value);
  }
  add_shares(scenario, settings);
  return settings;
}

MeasureLists MeasureLists::usual() {
  MeasureLists lists{{plain_measures(), plain_measures()}};
  for (const char* key : {"wait", "pending", "run-time", "end", "preemptions"}) {
    lists.add(SubjectKind::kApp, Measure::named(key));
  }
  return lists;
}

void MeasureLists::add(SubjectKind kind, const Measure& measure) {
  std::vector<Measure>& list = by_kind[static_cast<std::size_t>(kind)];
  if (std::ranges::count(list, measure.as_taken_of(kind)) == 0) list.push_back(measure.as_taken_of(kind));
}

bool MeasureLists::needs_use_by_user_and_app() const {
  const auto is_use = [](const Measure& measure) { return measure.info->is_use(); };
  return std::ranges::any_of(of(SubjectKind::kUser), is_use) || std::ranges::any_of(of(SubjectKind::kApp), is_use);
}

std::vector<double> values_of(const std::vector<Measure>& measures, const GroupMetrics& group, const Metrics& metrics) {
  std::vector<double> values;
  values.reserve(measures.size());
  for (const Measure& measure : measures) {
    const double value = measure.of(group, metrics);
    values.push_back(value == std::round(value) ? value : std::round(value * 1e6) / 1e6);
  }
  return values;
}

std::vector<double> values_of_app(const std::vector<Measure>& measures, const Metrics& metrics, std::uint32_t app) {
  GroupMetrics group = group_of_one(metrics, app);
  if (!metrics.apps[app].was_submitted()) group.wait = group.admission = group.pending = {};
  return values_of(measures, group, metrics);
}

std::vector<SubjectFigures> figures_of(const MeasureLists& measures, const Scenario& scenario, const Metrics& metrics) {
  std::vector<SubjectFigures> figures;
  const auto add_group = [&](SubjectKind kind, const GroupMetrics& group) {
    if (!measures.of(kind).empty()) figures.push_back({kind, group.name, values_of(measures.of(kind), group, metrics)});
  };
  add_group(SubjectKind::kCluster, metrics.cluster);
  for (const QueueMetrics& queue : metrics.queues) add_group(SubjectKind::kQueue, queue);
  for (const GroupMetrics& user : metrics.users) add_group(SubjectKind::kUser, user);
  const std::vector<Measure>& of_app = measures.of(SubjectKind::kApp);
  for (std::uint32_t index = 0; index < metrics.apps.size() && !of_app.empty(); ++index) {
    const AppMetrics& app = metrics.apps[index];
    figures.push_back({SubjectKind::kApp, scenario.workload->app(index).submission.name,
                       values_of_app(of_app, metrics, index), app.accepted ? metrics.queues[app.queue].name : "",
                       std::string{name_of(app.outcome)}});
  }
  return figures;
}

}  // namespace fairway
